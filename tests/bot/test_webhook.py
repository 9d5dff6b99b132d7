import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection

from bot.webhook import SECRET_HEADER
from engine.commands.tipple import Tipple
from tests.bot.people import Person
from tests.bot.process import BotProcess, free_port
from tests.bot.stored import drain, eventually, scores

SECRET = "webhook-secret"


class Worker(BotProcess):
    def __init__(self, telegram, home, **settings):
        self.port = free_port()
        address = f"127.0.0.1:{self.port}"
        settings |= {"WEBHOOK_URL": f"http://{address}/hook", "WEBHOOK_LISTEN": address}
        super().__init__(telegram, home, "--webhook", WEBHOOK_SECRET=SECRET, **settings)

    def request(self, method, body=None, secret=SECRET):
        with closing(HTTPConnection("127.0.0.1", self.port)) as connection, suppress(ConnectionRefusedError):
            connection.request(method, "/hook", body, {SECRET_HEADER: secret} if secret else {})
            return connection.getresponse().status
        return None

    def post(self, update, secret=SECRET):
        return self.request("POST", json.dumps(update), secret)

    def wait_until_healthy(self):
        eventually(lambda: self.request("GET") == 200)


def test_a_webhook_takes_only_updates_that_carry_the_secret(own_telegram, home, tipple):
    ann = Person(own_telegram)
    with Worker(own_telegram, home) as worker:
        assert own_telegram.wait(lambda: own_telegram.webhook)["secret_token"] == SECRET
        assert [worker.post(ann.send("/rate negroni 1"), secret) for secret in ("", "wrong", "é")] == [
            403
        ] * 3
        assert worker.request("POST", b"\xff not JSON") == 400
        assert worker.post([]) == 200
        assert worker.post(ann.send("/rate negroni 8")) == 200
        ann.wait(1)
        assert scores(tipple, ann) == [8]


def test_two_workers_serve_one_bot_and_either_can_die(own_telegram, postgres_url, home):
    people = [Person(own_telegram) for _ in range(6)]
    ann, sent = people[0], list(range(1, 11))
    with ExitStack() as stack:
        workers = [
            stack.enter_context(Worker(own_telegram, home, DATABASE_URL=postgres_url)) for _ in range(2)
        ]
        tipple = stack.enter_context(closing(Tipple(postgres_url)))
        threads = stack.enter_context(ThreadPoolExecutor(2))
        for worker in workers:
            worker.wait_until_healthy()

        # Every update reaches both workers at once, and each drink is rated by the message after it.
        for score in sent:
            for text in ("/recipe negroni", f"/rate {score}"):
                for person in people:
                    assert list(threads.map(Worker.post, workers, [person.send(text)] * 2)) == [200, 200]
        drain(tipple)
        assert [scores(tipple, person) for person in people] == [sent] * len(people)
        assert [len(person.seen) for person in people] == [2 * len(sent)] * len(people)

        # A double tap, with one half to each.
        card = ann.seen[0]
        for worker in workers:
            ann.press(card.message, card.buttons["Less sweet"])
            worker.post(own_telegram.pending[-1])
        drain(tipple)
        assert len(ann.seen) == 2 * len(sent) + 1

        # Both die with a rating stored but not yet answered, and more behind it. A third takes over.
        sending, release = threading.Event(), threading.Event()
        stack.callback(release.set)
        own_telegram.inject("sendMessage", lambda: (sending.set(), release.wait()), chat=ann.id)
        workers[0].post(ann.send("/rate daiquiri 3"))
        workers[1].post(ann.send("/rate daiquiri 4"))
        sending.wait()
        stack.enter_context(Worker(own_telegram, home, DATABASE_URL=postgres_url))
        for worker in workers:
            worker.process.kill()
        drain(tipple)
        assert scores(tipple, ann) == [*sent, 3, 4]
