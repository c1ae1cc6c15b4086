"""The downloaders, against a server on loopback that replies as the real services do."""

import gzip
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from random import Random
from types import SimpleNamespace
from typing import NamedTuple

import pytest

from phenoloom.cli.main import main
from phenoloom.errors import OptionError
from phenoloom.loaders import download, services
from phenoloom.loaders.download import DownloadError
from phenoloom.loaders.kegg import read_kegg
from phenoloom.loaders.string import read_string
from phenoloom.workflows import fetch
from phenoloom.workflows.fetch import fetch_go, fetch_kegg, fetch_string
from tests.loaders import samples
from tests.loaders.samples import KGML, OBO, tsv

OBO_PATH = "/ontology/go-basic.obo"
STALL = object()


class Cut(NamedTuple):
    """A body of which only the start is sent."""

    body: bytes
    sent: int


class Moved(NamedTuple):
    to: str


class Request(NamedTuple):
    path: str
    range: str | None
    time: float


class Site(BaseHTTPRequestHandler):
    """Sends `replies[path]`: a body, a status, or a list of them to go through."""

    def do_GET(self):
        self.server.requests.append(Request(self.path, self.headers["Range"], self.server.now))
        reply = self.server.replies.get(self.path, 404)
        if isinstance(reply, list):
            reply = reply.pop(0) if len(reply) > 1 else reply[0]
        if self.headers["User-Agent"].lower().startswith("python"):
            self.answer(403)
        elif reply is STALL:
            self.rfile.read(1)  # until the client hangs up
        elif isinstance(reply, int):
            self.answer(reply)
        elif isinstance(reply, Moved):
            self.answer(302, {"Location": reply.to})
        else:
            body, sent = reply if isinstance(reply, Cut) else (reply, None)
            self.send_body(body.encode() if isinstance(body, str) else body, sent)

    def send_body(self, body, sent):
        status, headers, start = 200, {"ETag": f'"{hash(body)}"'}, 0
        if self.headers["Range"] and self.headers["If-Range"] == headers["ETag"]:
            status, start = 206, int(self.headers["Range"].removeprefix("bytes=").rstrip("-"))
            headers["Content-Range"] = f"bytes {start}-{len(body) - 1}/{len(body)}"
        self.answer(status, {**headers, "Content-Length": len(body) - start})
        self.wfile.write(body[start:sent])

    def answer(self, status, headers=None):
        self.send_response(status)
        for name, value in (headers or {}).items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass


def string_path(kind, version="12.0"):
    return f"/download/protein.{kind}.v{version}/9.protein.{kind}.v{version}.txt.gz"


@pytest.fixture
def site(monkeypatch, tmp_path):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Site)
    server.requests, server.now = [], 0.0

    def sleep(seconds):
        server.now += seconds

    monkeypatch.setattr(
        download, "time", SimpleNamespace(monotonic=lambda: server.now, sleep=sleep)
    )
    monkeypatch.setattr(services._KEGG_PACE, "_next", 0.0)
    server.replies = {
        OBO_PATH: OBO,
        "/ontology/external2go/ec2go": samples.EC2GO,
        "/list/organism": 400,
        "/list/genome": tsv("T00001¦abc; Aus bus\n"),
        "/list/pathway": tsv("map00010¦Sugars\nmap01100¦All\nmap02040¦Flagella\n"),
        "/list/pathway/abc": "".join(f"abc{n:05}\tMap - Aus bus\n" for n in (10, 20, 30, 1100)),
        "/list/abc": samples.KEGG_GENES,
        "/link/ko/abc": tsv("abc:g1¦ko:K00001\n"),
        "/link/enzyme/abc": "\n",
        "/get/abc00010/kgml": KGML,
        "/get/abc00020/kgml": "",
        "/get/ec00010/kgml": KGML.replace("abc", "ec"),
        string_path("links.detailed"): gzip.compress(samples.LINKS_DETAILED.encode()),
        string_path("info"): gzip.compress(samples.INFO.encode()),
    }
    server.asked = lambda: [request.path for request in server.requests]
    for name in ("GO", "KEGG", "STRING"):
        monkeypatch.setenv(f"PHENOLOOM_{name}_URL", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    # Not through PHENOLOOM_CACHE, which would move Neo4j's jars too.
    monkeypatch.setattr(fetch, "cache_folder", lambda: tmp_path)
    threading.Thread(target=server.serve_forever, args=(0.01,)).start()
    yield server
    server.shutdown()
    server.server_close()


def names(paths):
    return [path.name for path in paths]


def test_go_follows_redirects_and_is_cached_until_refreshed(site):
    site.replies |= {OBO_PATH: Moved("/release.obo"), "/release.obo": OBO}
    obo, ec2go = fetch_go()
    assert (obo.read_text(), ec2go.read_text()) == (OBO, samples.EC2GO)
    site.replies["/release.obo"] = newer = OBO.replace("2030", "2031")
    assert fetch_go() == [obo, ec2go] and len(site.requests) == 3
    assert fetch_go(refresh=True)[0].read_text() == newer


def test_a_failed_refresh_leaves_the_cached_file(site):
    obo, _ = fetch_go()
    site.replies[OBO_PATH] = Cut(OBO.replace("2030", "2031"), 200)
    with pytest.raises(DownloadError):
        fetch_go(refresh=True)
    assert obo.read_text() == OBO


@pytest.mark.parametrize("changed", [False, True])
def test_a_cut_download_resumes_unless_the_file_has_changed(site, tmp_path, changed):
    first, second = (
        gzip.compress(b"protein1 protein2 combined_score\n" + Random(seed).randbytes(200_000))
        for seed in (0, changed)
    )
    site.replies[string_path("links.detailed")] = [
        Cut(first, 150_000),
        second if changed else first,
    ]
    with pytest.raises(DownloadError, match="run the command again"):
        fetch_string([9])
    assert len(site.requests) == 1 and not list(tmp_path.glob("string/9.*"))
    assert fetch_string([9])[0].read_bytes() == (second if changed else first)
    assert site.requests[1].range == "bytes=150000-"
    assert not list(tmp_path.glob("string/.*.part"))


@pytest.mark.parametrize("fault", [500, 503, STALL])
def test_server_errors_and_time_outs_are_tried_again_but_not_for_ever(site, monkeypatch, fault):
    monkeypatch.setattr(download, "TIMEOUT", 1.0 if fault is STALL else download.TIMEOUT)
    site.replies[OBO_PATH] = [fault, 502, 502, 502, fault, OBO]
    with pytest.raises(DownloadError, match="answered 502"):
        fetch_go()
    assert [request.time for request in site.requests] == [0, 1, 5, 20]
    assert fetch_go()[0].read_text() == OBO


@pytest.mark.parametrize("status", [403, 429])
def test_a_refusal_stops_all_requests_and_the_next_run_goes_on(site, status):
    site.replies["/get/abc00010/kgml"] = [status, KGML]
    with pytest.raises(DownloadError, match=f"refused .*{status}"):
        fetch_kegg(["abc"])
    assert site.asked()[-1] == "/get/abc00010/kgml" and len(set(site.asked())) == len(site.asked())
    assert "abc00010.xml" in names(fetch_kegg(["abc"]))
    assert site.asked().count("/list/abc") == 1


def test_kegg_is_asked_three_times_a_second_and_once_for_what_it_lacks(site, caplog):
    caplog.set_level("INFO", "phenoloom")
    paths = fetch_kegg(["ABC"])
    assert names(paths) == ["list_abc.tsv", "link_ko_abc.tsv", "abc00010.xml", "list_genome.tsv"]
    assert all(request.time >= n / 3 for n, request in enumerate(site.requests))
    assert "academic" in caplog.text and "no KGML for 2 more" in caplog.text
    assert fetch_kegg(["abc"]) == paths and len(site.requests) == 8


def test_reference_maps_are_the_metabolic_ones_that_are_no_overview(site):
    assert names(fetch_kegg(["ec"])) == ["list_pathway.tsv", "ec00010.xml"]
    assert site.asked() == ["/list/pathway", "/get/ec00010/kgml"]


def test_ko_maps_come_with_the_table_that_gives_their_ecs(site):
    site.replies["/link/enzyme/ko"] = links = tsv("ko:K00002¦ec:1.1.1.1\n")
    site.replies["/get/ko00010/kgml"] = KGML.replace("abc", "ko")
    paths = fetch_kegg(["ko"])
    assert names(paths) == ["list_pathway.tsv", "link_enzyme_ko.tsv", "ko00010.xml"]
    assert site.asked() == ["/list/pathway", "/link/enzyme/ko", "/get/ko00010/kgml"]
    assert paths[1].read_text() == links and read_kegg(paths[2]).record.scope == "ko"


@pytest.mark.parametrize("kind", ["physical.links.detailed", "physical.links"])
def test_physical_links_come_only_when_asked_for(site, capsys, kind):
    site.replies[string_path(kind)] = gzip.compress(samples.LINKS.encode())
    fetch_string([9])
    assert not any("physical" in path for path in site.asked())
    with pytest.raises(SystemExit):
        main(["fetch", "string", "9", "--physical"])
    paths = list(map(Path, capsys.readouterr().out.splitlines()))
    assert paths[-1].name == f"9.protein.{kind}.v12.0.txt.gz"
    kinds = [read_string(path)[0].record.kind for path in paths]
    assert kinds == ["string-links", "string-info", "string-physical"]


@pytest.mark.parametrize("reply", ["<html>Sign in</html>", KGML[:300], KGML.replace("010", "999")])
def test_a_reply_that_is_not_what_was_asked_for_is_not_kept(site, tmp_path, reply):
    site.replies["/get/ec00010/kgml"] = reply
    with pytest.raises(DownloadError, match="not kept"):
        fetch_kegg(["ec"])
    assert not list((tmp_path / "kegg/ec").iterdir())


def test_a_gzip_that_is_cut_with_no_sign_from_the_server_is_not_kept(site):
    site.replies[string_path("info")] = site.replies[string_path("info")][:-6]
    with pytest.raises(DownloadError, match="cut short"):
        fetch_string([9])


def test_string_by_version_with_plain_links_where_there_are_no_detailed_ones(site):
    site.replies[string_path("links", "12.5")] = gzip.compress(samples.LINKS.encode())
    assert names(fetch_string(["9"], version="12.5")) == ["9.protein.links.v12.5.txt.gz"]


@pytest.mark.parametrize("reply", [400, 404, ""])
def test_an_unknown_organism_is_an_error_that_is_not_cached(site, reply):
    site.replies["/list/pathway/abc"] = [reply, site.replies["/list/pathway/abc"]]
    with pytest.raises(DownloadError, match="Check the organism's code"):
        fetch_kegg(["abc"])
    assert fetch_kegg(["abc"])
    with pytest.raises(DownloadError, match="511145, not 562"):
        fetch_string([562])


def test_arguments_cannot_steer_a_request_or_a_file_name(site):
    for call in (
        lambda: fetch_kegg(["../abc"]),
        lambda: fetch_string(["9/../8"]),
        lambda: fetch_string([9], version="12.0/.."),
    ):
        with pytest.raises(OptionError):
            call()
    assert site.requests == []


def test_offline_the_cache_serves_and_the_rest_is_an_error(site):
    paths = fetch_go()
    site.shutdown()
    site.server_close()
    assert fetch_go() == paths
    with pytest.raises(DownloadError, match="Check the connection"):
        fetch_string([9])


def test_the_command_prints_bare_paths(site, capsys, tmp_path):
    with pytest.raises(SystemExit):
        main(["fetch", "go"])
    printed = capsys.readouterr().out.splitlines()
    assert printed == [str(tmp_path / "go" / name) for name in ("go-basic.obo", "ec2go")]


def test_what_is_fetched_loads(site, cli):
    for source, *arguments in (["go"], ["kegg", "ec", "abc"], ["string", "9"]):
        paths = [row["path"] for row in cli("fetch", source, *arguments).rows]
        assert cli("load", source, *paths).rows
    query = "MATCH (g:Gene) RETURN g.organism AS organism, count(*) AS genes ORDER BY organism"
    assert [tuple(row.values()) for row in cli("query", query).rows] == [("9", "2"), ("abc", "3")]
