"""The messages of a server in the sense of `memproof --server`, for both drivers."""

import os
import sys
from collections.abc import Callable


class Failure(Exception):
    """A reply that is no module. `word` is "refused", "invalid" or "crash"."""

    def __init__(self, word: str, message: str) -> None:
        super().__init__(message)
        self.word = word


def serve(reply: Callable[[str], bytes]) -> None:
    # Whatever the compiler prints must not be taken for a message.
    out = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)

    def send(word: str, data: bytes) -> None:
        out.write(f"{word} {len(data)}\n".encode() + data)
        out.flush()

    send("ready", b"")
    while header := sys.stdin.buffer.readline():
        request = sys.stdin.buffer.read(int(header.split()[1])).decode()
        try:
            send("module", reply(request))
        except Failure as failure:
            send(failure.word, str(failure).encode())
