"""One process of the bot pool. Standard output is a socket to the service, which carries pickles.

It sends its process id, and then for each function that it is sent, the answer and the error.
"""

import os
import pickle
import socket
import struct
import traceback
from contextlib import suppress

HEADER = struct.Struct("!I")


def framed(message: object) -> bytes:
    body = pickle.dumps(message)
    return HEADER.pack(len(body)) + body


def main() -> None:
    service = socket.socket(fileno=os.dup(1))
    os.dup2(2, 1)
    os.nice(5)
    with suppress(ConnectionError), service.makefile("rb") as questions:
        service.sendall(framed(os.getpid()))
        while header := questions.read(HEADER.size):
            question = questions.read(*HEADER.unpack(header))
            try:
                reply = framed((pickle.loads(question)(), None))
            except Exception as error:
                error.add_note(traceback.format_exc())
                reply = framed((None, error))
            service.sendall(reply)


if __name__ == "__main__":
    main()
