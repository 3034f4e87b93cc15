"""The commands that memproof runs. Each writes its result to the file OUT, as lines of JSON."""

import argparse
import json
import os
import sys
from pathlib import Path
from typing import Any

from memproof_server import serve

from . import Refusal
from .installation import TARGETS, require, require_triton


def _parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="memproof_triton", description=__doc__)
    parser.add_argument("out", metavar="OUT")
    commands = parser.add_subparsers(dest="command", required=True)
    run = commands.add_parser("run", help="record each launch of a script")
    run.add_argument("target", choices=TARGETS)
    run.add_argument("script")
    run.add_argument("arguments", nargs=argparse.REMAINDER)
    reprint = commands.add_parser("reprint", help="print a module or a log in generic form")
    reprint.add_argument("file")
    reprint.add_argument("name", help="what its locations call the file")
    own = commands.add_parser("own-syntax", help="print a module as Triton does")
    own.add_argument("file")
    server = commands.add_parser("serve", help="run passes on one module after another")
    server.add_argument("target", choices=TARGETS)
    server.add_argument("passes")
    server.add_argument("options", type=json.loads)
    pipeline = commands.add_parser("pipeline", help="run the whole pipeline, pass by pass")
    pipeline.add_argument("target", choices=TARGETS)
    return parser.parse_args()


def main() -> None:
    given = _parse_arguments()
    # It stays open, as the script's threads may outlive this function.
    out = os.open(given.out, os.O_WRONLY | os.O_APPEND)

    def emit(record: dict[str, Any]) -> None:
        os.write(out, json.dumps(record).encode() + b"\n")

    try:
        require_triton()
        if given.command == "run":
            require("torch")
            from .script import run_script

            run_script(given.script, given.arguments, given.target, emit)
        elif given.command == "reprint":
            from .dumps import reprint_file

            emit({"text": reprint_file(given.file, given.name)})
        elif given.command == "own-syntax":
            from .server import in_own_syntax

            emit({"text": in_own_syntax(Path(given.file).read_text(encoding="utf-8"))})
        elif given.command == "pipeline":
            from .pipeline import Pipeline

            serve(Pipeline(given.target).reply)
        else:
            from .server import Passes

            serve(Passes(given.passes.split(","), given.target, given.options).reply)
    except Refusal as refusal:
        if given.command in ("serve", "pipeline"):
            print(f"memproof: error: {refusal}", file=sys.stderr)
        emit({"refusal": str(refusal)})
        sys.exit(2)


if __name__ == "__main__":
    main()
