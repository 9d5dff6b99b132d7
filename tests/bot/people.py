"""People who use the bot through the stand-in."""

import re
import time
from itertools import count

from tests.bot.standin import chat_of

_ids = count(2**40)  # too large for 32 bits, as real ids may be


def new_group():
    return -next(_ids)


class Person:
    def __init__(self, telegram, chat=None, user=None):
        self.telegram = telegram
        self.id = user or next(_ids)
        self.chat = chat or self.id
        self.account = {"id": self.id, "is_bot": False, "first_name": "Somebody"}

    def inside(self, group):
        return Person(self.telegram, group, self.id)

    @property
    def seen(self):
        """All that the bot has done in this chat."""
        return self.telegram.calls[self.chat]

    def message(self, text=None, **more):
        message = {"message_id": next(self.telegram.message_ids), "date": int(time.time())}
        message |= {"chat": chat_of(self.chat), "from": self.account}
        if text is not None:
            message["text"] = text
            if command := re.match(r"/[\w@]+", text):
                message["entities"] = [{"type": "bot_command", "offset": 0, "length": command.end()}]
        return message | more

    def send(self, text=None, **more):
        return self.telegram.push(message=self.message(text, **more))

    def say(self, text=None, **more):
        """Send a message, and return the bot's next call to this chat."""
        before = len(self.seen)
        self.send(text, **more)
        return self.wait(before + 1)

    def wait(self, calls):
        self.telegram.wait(lambda: len(self.seen) >= calls)
        return self.seen[calls - 1]

    def document(self, name, content, **more):
        file_id = f"file{next(_ids)}"
        self.telegram.files[file_id] = content
        return {"file_id": file_id, "file_unique_id": file_id, "file_name": name, **more}

    def press(self, message, data):
        """Tap without waiting. Returns the query's id."""
        query = {"id": f"q{next(_ids)}", "from": self.account, "chat_instance": "1", "data": data}
        self.telegram.push(callback_query={**query, "message": message})
        return query["id"]

    def answer_to(self, query_id):
        return self.telegram.wait(lambda: self.telegram.calls[query_id])[0]

    def toast(self, call, label):
        """Tap a button, and return the answer that only this person sees."""
        return self.answer_to(self.press(call.message, call.buttons[label]))

    def tap(self, call, label):
        """Tap a button, and return the bot's next call to this chat."""
        before = len(self.seen)
        self.toast(call, label)
        return self.wait(before + 1)

    def search(self, text):
        query_id = f"q{next(_ids)}"
        self.telegram.push(inline_query={"id": query_id, "from": self.account, "query": text, "offset": ""})
        return self.answer_to(query_id).fields
