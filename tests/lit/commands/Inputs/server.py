"""A server that misbehaves as its first argument says, on modules with an `arith.muli`.

It appends its process id to the file that its second argument names.
"""
import os
import signal
import subprocess
import sys
import time

MODE = sys.argv[1]


def write(data: bytes) -> None:
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()


def send(word: str, text: str = "") -> None:
    data = text.encode()
    write(f"{word} {len(data)}\n".encode() + data)


def note(pid: int) -> None:
    with open(sys.argv[2], "a") as log:
        print(pid, file=log)


def misbehave(module: str) -> None:
    if MODE == "wrong":
        send("module", module.replace("arith.muli", "arith.addi"))
    elif MODE == "refuse":
        send("refused", "error: no products, naïvely")
    elif MODE == "mute":
        send("refused")
    elif MODE == "die":
        print("last words", file=sys.stderr, flush=True)
        os.kill(os.getpid(), signal.SIGKILL)
    elif MODE == "hang":
        note(subprocess.Popen(["sleep", "600"]).pid)
        time.sleep(600)
    elif MODE == "unparsable":
        send("module", "not MLIR")
    elif MODE == "chatty":
        write(b"Running my pass...\n")
    elif MODE == "short":
        write(b"module 3\nmodule {}")
    elif MODE == "huge":
        write(b"module 99999999999\n")
    elif MODE == "word":
        send("result", module)
    elif MODE == "quit":
        sys.exit(0)
    else:
        print("x" * 300_000, file=sys.stderr)
        send("module", module)


note(os.getpid())
send("ready")
while header := sys.stdin.buffer.readline():
    request = sys.stdin.buffer.read(int(header.split()[1])).decode()
    if "arith.muli" in request:
        misbehave(request)
    else:
        send("module", request)
    if MODE == "retire":
        break
