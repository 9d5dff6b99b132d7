"""A stand-in for Telegram's Bot API, on loopback.

It encodes our reading of Telegram's documentation: offsets, long polls, size limits, the HTML rules,
and the errors that a bot meets. It is not Telegram.
"""

import json
import re
import threading
import time
from collections import defaultdict, deque
from contextlib import suppress
from dataclasses import dataclass, field
from html import unescape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from urllib.parse import unquote

from tornado.httputil import parse_body_arguments

TOKEN = "123456:stand-in-token_0123456789"
ME = {"id": 123456, "is_bot": True, "first_name": "Tipple", "username": "tipple_bot"}
PATIENCE = 40
JSON_FIELDS = (
    *("chat_id", "message_id", "offset", "timeout", "cache_time", "show_alert", "is_personal"),
    *("reply_markup", "reply_parameters", "results", "commands", "scope", "allowed_updates"),
)


class ApiError(Exception):
    def __init__(self, code, description, **parameters):
        self.code = code
        self.body = {"ok": False, "error_code": code, "description": description}
        if parameters:
            self.body["parameters"] = parameters


class BrokenRule(ApiError):
    """A request that a correct bot never makes."""

    def __init__(self, description):
        super().__init__(400, f"Bad Request: {description}")


@dataclass
class Call:
    method: str
    fields: dict
    files: dict = field(default_factory=dict)
    message: dict | None = None  # as it stood after this call

    @property
    def text(self):
        source = self.message or self.fields
        return source.get("text") or source.get("caption") or ""

    @property
    def buttons(self):
        rows = self.message.get("reply_markup", {}).get("inline_keyboard", [])
        return {button["text"]: button["callback_data"] for row in rows for button in row}


def plain_text(html, limit, parse_mode="HTML"):
    """What people would read, if Telegram would accept it."""
    text = html
    if parse_mode:
        text, entities = re.subn(r"<(b|i|u|s|code|pre)>([^<>]*)</\1>", r"\2", html)
        if re.search(r"[<>]|&(?!(lt|gt|amp|quot|#\d+|#x[\da-f]+);)", text) or entities > 100:
            raise BrokenRule("can't parse entities")
        text = unescape(text)
    if not text.strip() or len(text.encode("utf-16-le")) > 2 * limit:
        raise BrokenRule("message is empty or too long")
    return text.strip()


def checked_keyboard(markup):
    rows = markup["inline_keyboard"]
    buttons = [button for row in rows for button in row]
    if len(buttons) > 100 or any(len(row) > 8 for row in rows):
        raise BrokenRule("reply markup is too long")
    if not all(button["text"] and 1 <= len(button["callback_data"].encode()) <= 64 for button in buttons):
        raise BrokenRule("BUTTON_DATA_INVALID")
    return markup


def chat_of(chat_id):
    return {"id": chat_id, "type": "private" if chat_id > 0 else "supergroup"}


class StandIn:
    def __init__(self):
        self.changed = threading.Condition()
        self.pending = deque()  # updates that the bot has not confirmed
        self.update_ids = count(1)
        self.message_ids = count(1)
        self.calls = defaultdict(list)  # those that succeeded, by chat id, query id or else method
        self.messages = {}
        self.files = {}
        self.broken_rules = []
        self.webhook = None
        self.polls = 0
        self.token = TOKEN
        self.on_call = None  # called with each successful Call, under the lock
        self._faults = defaultdict(deque)
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.standin = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    def push(self, **content):
        with self.changed:
            update = {"update_id": next(self.update_ids), **content}
            self.deliver(update)
        return update

    def deliver(self, update):
        with self.changed:
            self.pending.append(update)
            self.changed.notify_all()

    def inject(self, method, *faults, chat=None):
        """Each fault meets one call. It is an ApiError to answer with, or a function to run first."""
        self._faults[method, chat].extend(faults)

    def wait(self, condition):
        with self.changed:
            result = self.changed.wait_for(condition, PATIENCE)
        assert result, f"The bot did not answer. Rules broken: {self.broken_rules}"
        return result

    def answer(self, token, call):
        if token != self.token:
            raise ApiError(401, "Unauthorized")
        if faults := self._faults.get((call.method, call.fields.get("chat_id"))):
            fault = faults.popleft()
            if isinstance(fault, ApiError):
                raise fault
            fault()
        with self.changed:
            if call.method == "getUpdates":
                return self._get_updates(call.fields)
            result = self._perform(call)
            keys = ("chat_id", "callback_query_id", "inline_query_id")
            self.calls[next((call.fields[key] for key in keys if key in call.fields), call.method)].append(
                call
            )
            if self.on_call:
                self.on_call(call)
            self.changed.notify_all()
            return result

    def _get_updates(self, fields):
        if self.webhook:
            raise ApiError(409, "Conflict: can't use getUpdates method while webhook is active")
        self.polls += 1
        this_poll = self.polls
        self.changed.notify_all()
        while self.pending and self.pending[0]["update_id"] < fields.get("offset", 0):
            self.pending.popleft()
        self.changed.wait_for(lambda: self.pending or self.polls != this_poll, fields.get("timeout", 0))
        if self.polls != this_poll:
            raise ApiError(409, "Conflict: terminated by other getUpdates request")
        return [update for update, _ in zip(self.pending, range(100), strict=False)]

    def _perform(self, call):
        fields = call.fields
        match call.method:
            case "getMe":
                return ME
            case "sendMessage" | "sendPhoto" | "sendDocument":
                message = {"message_id": next(self.message_ids), "date": int(time.time()), "from": ME}
                return self._store(call, {**message, "chat": chat_of(fields["chat_id"])})
            case "editMessageText" | "editMessageReplyMarkup":
                return self._edit(call)
            case "deleteMessage":
                del self.messages[fields["chat_id"], fields["message_id"]]
            case "getFile":
                if len(self.files[fields["file_id"]]) > 20 * 1024 * 1024:
                    raise ApiError(400, "Bad Request: file is too big")
                return {"file_id": fields["file_id"], "file_unique_id": "u", "file_path": fields["file_id"]}
            case "answerCallbackQuery":
                plain_text(fields.get("text", "-"), 200, None)
            case "answerInlineQuery":
                if len(fields["results"]) > 50:
                    raise BrokenRule("RESULTS_TOO_MUCH")
                for result in fields["results"]:
                    plain_text(result["input_message_content"]["message_text"], 4096)
            case "setMyCommands":
                for command in fields["commands"]:
                    if not re.fullmatch(r"[a-z\d_]{1,32}", command["command"]):
                        raise BrokenRule("BOT_COMMAND_INVALID")
                    plain_text(command["description"], 256, None)
            case "setWebhook":
                self.webhook = fields
            case "deleteWebhook":
                self.webhook = None
            case _:
                raise ApiError(404, "Not Found")
        return True

    def _edit(self, call):
        old = self.messages.get((call.fields["chat_id"], call.fields["message_id"]))
        if old is None:
            raise ApiError(400, "Bad Request: message to edit not found")
        if "text" in call.fields and "text" not in old:
            raise BrokenRule("there is no text in the message to edit")
        if self._store(call, {key: old[key] for key in old if key != "reply_markup"}) == old:
            raise ApiError(400, "Bad Request: message is not modified")
        return call.message

    def _store(self, call, message):
        for name, limit in (("text", 4096), ("caption", 1024)):
            if name in call.fields:
                message[name] = plain_text(call.fields[name], limit, call.fields.get("parse_mode"))
        if "reply_markup" in call.fields:
            message["reply_markup"] = checked_keyboard(call.fields["reply_markup"])
        call.message = self.messages[message["chat"]["id"], message["message_id"]] = message
        return message


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    wbufsize = -1

    def handle(self):
        with suppress(ConnectionError):  # Tests kill bots in mid-request.
            super().handle()

    def finish(self):
        with suppress(ConnectionError):
            super().finish()

    def do_GET(self):
        standin = self.server.standin
        content = standin.files.get(unquote(self.path).removeprefix(f"/file/bot{standin.token}/"))
        self._respond(404 if content is None else 200, content or b"")

    def do_POST(self):
        standin = self.server.standin
        token, _, method = self.path.removeprefix("/bot").partition("/")
        size = int(self.headers["Content-Length"])
        body = self.rfile.read(size)
        if len(body) < size:
            raise ConnectionError
        form, files = {}, {}
        parse_body_arguments(self.headers.get("Content-Type", ""), body, form, files)
        fields = {
            name: json.loads(v[0]) if name in JSON_FIELDS else v[0].decode() for name, v in form.items()
        }
        try:
            result = standin.answer(token, Call(method, fields, {name: f[0] for name, f in files.items()}))
            self._respond(200, json.dumps({"ok": True, "result": result}).encode())
        except ApiError as error:
            if isinstance(error, BrokenRule):
                standin.broken_rules.append((method, error.body["description"]))
            is_from_proxy = error.code == 502
            self._respond(
                error.code, b"<html>Bad Gateway</html>" if is_from_proxy else json.dumps(error.body).encode()
            )

    def _respond(self, code, body):
        self.send_response_only(code)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
