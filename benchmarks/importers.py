"""Parsing alone, with no database: `python benchmarks/importers.py DATA_FOLDER`.

Speed is given against the standard library's JSON decoding of the same file, and memory as the
ratio of the peaks for two invented dumps, one ten times the size of the other.
"""

import gzip
import json
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from kg.importers.inputs import ReadOptions, find_inputs


def parse(*paths: Path) -> int:
    return sum(1 for each in find_inputs(paths, ReadOptions()) for _ in each.read())


def compare_with_json(path: Path) -> None:
    parse(path)
    start = time.process_time()
    records = parse(path)
    parsed = time.process_time()
    with gzip.open(path) as lines:
        for line in lines:
            json.loads(line)
    ratio = (parsed - start) / (time.process_time() - parsed)
    print(f"{path.name}: {records / (parsed - start):,.0f} records/s, {ratio:.1f} x json.loads")


def write_xml(folder: Path, pages: int) -> None:
    text = (
        "{{Infobox thing|a=[[B]]}}\n'''It''' is a [[thing]] of note.\n== More ==\n"
        + "[[Y]] x " * 40
    )
    with (folder / "pages.xml").open("w") as file:
        file.write("<mediawiki>")
        for n in range(pages):
            file.write(
                f"<page><title>P{n}</title><revision><text>{text}</text></revision></page>\n"
            )
        file.write("</mediawiki>")


def write_sql(folder: Path, pages: int) -> None:
    with (folder / "tables.sql").open("w") as file:
        file.write("CREATE TABLE page (page_id int, page_namespace int, page_title blob);\n")
        file.write("CREATE TABLE pagelinks (pl_from int, pl_namespace int, pl_title blob);\n")
        for n in range(pages):
            links = ",".join(f"({n},0,'P{n * k % pages}')" for k in range(20))
            file.write(f"INSERT INTO page VALUES ({n},0,'P{n}');\n")
            file.write(f"INSERT INTO pagelinks VALUES {links};\n")


def peak_memory(folder: Path) -> int:
    parse(folder)
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


if __name__ == "__main__":
    for write in write_xml, write_sql:
        peaks = []
        for pages in 3_000, 30_000:
            with (
                tempfile.TemporaryDirectory() as folder,
                ProcessPoolExecutor(1, get_context("spawn")) as fresh,
            ):
                write(Path(folder), pages)
                peaks.append(fresh.submit(peak_memory, Path(folder)).result())
        print(f"{write.__name__[6:]}: 10 x the pages take {peaks[1] / peaks[0]:.2f} x the memory")
    for name in "econbiz/train", "econbiz/tib-titles", "openalex/chou_2004":
        compare_with_json(Path(sys.argv[1]) / f"{name}.jsonl.gz")
