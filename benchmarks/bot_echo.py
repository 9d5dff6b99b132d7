"""The bare python-telegram-bot echo bot that `benchmarks.bot_load` starts, to compare ours with."""

import os

from telegram.ext import Application, MessageHandler, filters


async def echo(update, _context):
    await update.message.reply_text(update.message.text)


if __name__ == "__main__":
    builder = Application.builder().token(os.environ["TIPPLE_TELEGRAM_TOKEN"])
    application = builder.base_url(f"{os.environ['TIPPLE_TELEGRAM_API']}/bot").build()
    application.add_handler(MessageHandler(filters.TEXT, echo))
    application.run_polling()
