"""`kg refine`, against a real server and against a gold.

python benchmarks/refine.py server GGUF [--home WORKSPACE] starts llama.cpp's llama-server, which
must be on the path, and refines the demo or a workspace with that model.

python benchmarks/refine.py quality DATA FOLDER FIELD... builds each field of DATA/topical/
in FOLDER and writes FIELD.questions.txt there. Give that to a model that has seen nothing else,
save its reply as FIELD.answers.txt, and repeat the command to score it, also after a rerun.
"""

import argparse
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

import kg
import scoring
from kg.api.answers import viewing
from kg.api.field import Field
from kg.api.refine import refine
from kg.errors import KgError
from kg.refining.chat import Chat
from kg.refining.decisions import decide
from kg.refining.questions import Piece, Questionnaire


@contextmanager
def llama_server(model: Path) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = ["llama-server", "-m", str(model), "--host", "127.0.0.1", "--port", str(port)]
    command += ["--ctx-size", "4096", "--parallel", "1", "--n-predict", "800", "--threads", "1"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            url = f"http://127.0.0.1:{port}"
            while server.poll() is None:
                with suppress(httpx.TransportError):
                    if httpx.get(f"{url}/health").is_success:
                        break
                time.sleep(1)
            yield f"{url}/v1"
        finally:
            server.terminate()


def against_server(model: Path, home: Path | None) -> None:
    with TemporaryDirectory() as folder, kg.open(home or folder) as field:
        try:
            if not home:
                field.import_demo()
                field.run()
            with llama_server(model) as url:
                try:
                    refine(field, url, model.stem)
                except KgError as error:
                    print(error)
                print("Entries in the log:", len(field.list_corrections(history=True)))
                # A model that fails the checks is never asked about the corpus, so ask it here.
                with viewing(field) as view:
                    asked = Questionnaire(view)
                piece = Piece(asked.topic, asked.questions[:1])
                answers = Chat(url, model.stem).ask(piece)
                print("On a theme:", *answers.values())
                print("Sound decisions:", len(decide(field.graph, piece, answers, "model")[0]))
        finally:
            field.server.stop()


def scores(field: Field, gold: scoring.Meanings) -> scoring.Figures:
    figures = scoring.meanings(field.export_concepts(), field.export_hierarchy(), gold)
    return {name: round(float(value), 3) for name, value in figures.items()}


def against_gold(data: Path, folder: Path, name: str) -> None:
    source, answers = data / "topical" / name, folder / f"{name}.answers.txt"
    gold = scoring.Meanings(scoring.read_table(source / "meanings-gold.tsv"))
    with kg.open(folder / name) as field:
        try:
            if not answers.exists():
                field.run(source / "export")
                refine(field, questions=folder / f"{name}.questions.txt")
                return
            print(name, "before", scores(field, gold))
            before = field.themes().set_index("theme")["name"]
            made = refine(field, answers=answers)
            print(name, "refined", scores(field, gold), len(made), made.attrs)
            for theme in field.themes().itertuples():
                print(f"  {before[theme.theme]} -> {theme.name}")
            field.run()
            listed = field.list_corrections().query("kind == 'theme' and action == 'rename'")
            kept = f"{(listed['status'] == 'applies').sum()} of {len(listed)} names stay"
            print(name, "rerun", scores(field, gold), kept, flush=True)
        finally:
            field.server.stop()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    modes = parser.add_subparsers(dest="mode", required=True)
    serving, quality = modes.add_parser("server"), modes.add_parser("quality")
    serving.add_argument("model", type=Path)
    serving.add_argument("--home", type=Path)
    for argument in ("data", "folder"):
        quality.add_argument(argument, type=Path)
    quality.add_argument("fields", nargs="+")
    given = parser.parse_args()
    if given.mode == "server":
        against_server(given.model, given.home)
    for name in getattr(given, "fields", ()):
        against_gold(given.data, given.folder, name)
