"""Inline mode: `@bot negroni` in any chat shares a recipe."""

from functools import partial

from telegram import InlineQueryResultArticle, InputTextMessageContent
from telegram.constants import ParseMode

from bot.answers import Engine
from bot.api import Api
from bot.events import Searched
from bot.markup import page_lines, to_html
from bot.screen import NO_PREVIEW
from engine.commands.caller import Caller
from engine.commands.reply import RecipeCard, Reply

MAX_RESULTS = 6
CACHE_SECONDS = 5


async def answer_search(search: Searched, api: Api, engine: Engine) -> None:
    replies = await _recipes(search, engine)
    results = [_article(str(n), reply, reply.recipe) for n, reply in enumerate(replies) if reply.recipe]
    # Units and saved recipes differ from person to person, and by default Telegram shares its cache.
    answer = partial(api.bot.answer_inline_query, is_personal=True, cache_time=CACHE_SECONDS)
    await api.call_once(partial(answer, search.query_id, results))


async def _recipes(search: Searched, engine: Engine) -> list[Reply]:
    """The recipe of that name, or else those that the words find, or else a drink invented from them."""
    ask = partial(engine.answer, caller=Caller(who=search.user, preview=True, shareable=True))
    found = await ask(f"/recipe {search.text}")
    if found.recipe:
        return [found]
    offered = [each.command for each in found.items or ()] + [each.command for each in found.actions]
    commands = [command for command in offered if command.startswith("/recipe ")][:MAX_RESULTS]
    return [await ask(command) for command in commands or [f"/make {search.text}"]]


def _article(result_id: str, reply: Reply, card: RecipeCard) -> InlineQueryResultArticle:
    content = InputTextMessageContent(
        to_html(page_lines(reply, 0)), ParseMode.HTML, link_preview_options=NO_PREVIEW
    )
    description = f"{card.abv:.0f}% · {', '.join(line.name for line in card.ingredients)}"
    return InlineQueryResultArticle(result_id, card.name, content, description=description)
