"""A server. The first line of a request is one of these:

    list        gives the names of the steps, a line each
    compile N   gives the bytecode of the Python that follows, after step N

The reply is empty if the pass of a later step than the first changes nothing.
"""

import sys

from memproof_server import serve


def main() -> None:
    try:
        from .compiler import Compiler

        compiler = Compiler()
    except (ImportError, AttributeError, TypeError) as error:
        sys.exit(
            f"{sys.executable} has no cuda.tile that memproof can drive ({error}); name an "
            "interpreter that has cutile-python 1.6 with --python or MEMPROOF_PYTHON"
        )

    def reply(request: str) -> bytes:
        question, _, source = request.partition("\n")
        if question == "list":
            return "\n".join(compiler.steps).encode()
        return compiler.compile(source, int(question.split()[1]))

    serve(reply)


if __name__ == "__main__":
    main()
