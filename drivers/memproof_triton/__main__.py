"""The commands that memproof runs. Each writes its result to the file OUT, as lines of JSON."""

import argparse
import json
import sys
from typing import Any

from . import Refusal
from .installation import TARGETS, require, require_triton


def main() -> None:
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
    options = parser.parse_args()

    with open(options.out, "w", encoding="utf-8") as out:

        def emit(record: dict[str, Any]) -> None:
            print(json.dumps(record), file=out, flush=True)

        try:
            require_triton()
            if options.command == "run":
                require("torch")
                from .script import run_script

                run_script(options.script, options.arguments, options.target, emit)
            else:
                from .dumps import reprint_file

                emit({"text": reprint_file(options.file, options.name)})
        except Refusal as refusal:
            emit({"refusal": str(refusal)})
            sys.exit(2)


if __name__ == "__main__":
    main()
