"""Damaged files, and what must hold of whatever a reader makes of them."""

import gzip
import re

import msgspec
import numpy as np

from phenoloom.errors import InputError
from phenoloom.schema import records
from tests.loaders.samples import READERS, SAMPLES, workbook

_TOKENS = [
    *b"""" ' , ; . - # ! * @ | : < > { } \\ 0 1 -1 1e999 nan NA 1,5 1.2.3 GO:0000001 K00001
    COG0001 EC: abc:g1 9. [Term] is_a: #1.3 __0__ &amp; 99999999999999999999""".split(),
    *(b"", b" ", b"\t", b"\n", b"\r", b"\n\n", b"\0", b"\xff", b"\xff\xfe", b"\x0c", b"9" * 5000),
    *("\u00b2\u0663".encode(), "\u2028".encode(), "\u00a0".encode(), "\ufeff".encode()),
]
_OTHERS = [sample.encode() for samples in SAMPLES.values() for sample in samples]


def seeds(command):
    """The samples of a command's formats, and a workbook."""
    rows = [line.split("\t") for line in SAMPLES[command][0].replace(",", "\t").splitlines()]
    return [*(sample.encode() for sample in SAMPLES[command]), workbook(rows)]


def damaged(content, random):
    """The content after a few edits of its bytes, cells or lines."""
    for _ in range(random.choice([1, 1, 2, 3, 8])):
        boundary = random.choice([rb"(?<=\n)", rb'([\t,;" \n])', rb"(?s)(.)"])
        if content.startswith(b"<") and random.random() < 0.7:
            content = _with_other_text(content, random)
            continue
        parts = re.split(boundary, content)
        here, there = random.randrange(len(parts)), random.randrange(len(parts))
        match random.randrange(8):
            case 0:
                del parts[here]
            case 1:
                parts[here], parts[there] = parts[there], parts[here]
            case 2:
                parts.insert(here, parts[there])
            case 3:
                parts = random.choice([parts[:here], parts[here:]])
            case 4:
                parts = [random.choice(_TOKENS) if p and p == parts[here] else p for p in parts]
            case 5 if random.random() < 0.3:
                parts.insert(here, random.choice(_OTHERS))
            case _:
                parts[here] = random.choice(_TOKENS)
        content = b"".join(parts)[:100_000]
    if random.random() < 0.03:
        packed = gzip.compress(content, mtime=0)
        return random.choice([packed, packed[:-5], packed[:12] + b"\xff" + packed[13:]])
    return content


def _with_other_text(xml, random):
    """XML that is mostly still well formed, with one value or text changed."""
    parts = re.split(rb'((?<==")[^"]*|(?<=>)[^<]+)', xml)
    if texts := parts[1::2]:
        parts[2 * random.randrange(len(texts)) + 1] = random.choice(random.choice([texts, _TOKENS]))
    return b"".join(parts)


def is_read(command, path):
    """Whether the file gives sound records, as against the product's own error."""
    try:
        found = READERS[command](path)
    except InputError:
        return False
    for parsed in found if isinstance(found, list) else [found]:
        assert all(count > 0 for count in parsed.skipped.values())
        assert parsed.skipped.total() <= parsed.rows
        _check(parsed.record)
    return True


def _distinct(ids):
    return all(ids) and len(set(ids)) == len(ids)


def _check(record):
    if isinstance(record, records.FeatureTable):
        assert record.values.shape == (len(record.samples), len(record.features))
        assert _distinct(record.samples) and _distinct(record.features)
        assert not np.isinf(record.values).any()
        assert len(record.descriptions) in (0, len(record.features))
        assert all(len(values) == len(record.samples) for values in record.traits.values())
        return
    # The graph keeps each record in this form.
    assert msgspec.msgpack.decode(msgspec.msgpack.encode(record), type=type(record)) == record
    genes = getattr(record, "genes", [])
    assert _distinct([gene.id for gene in genes])
    for gene in genes:
        assert len(gene.evidence) in (0, len(gene.terms))
        assert all(map(_distinct, (gene.aliases, gene.terms, gene.ecs, gene.orthologs)))
    match record:
        case records.Ontology():
            assert _distinct([term.id for term in record.terms])
        case records.Network():
            pairs = list(zip(record.first, record.second, strict=True))
            assert _distinct(record.proteins) and _distinct(pairs)
            assert all(0 <= first < second < len(record.proteins) for first, second in pairs)
            for scores in (record.scores, *record.channels.values()):
                assert len(scores) == len(pairs) and all(0 <= score <= 1000 for score in scores)
        case records.MetabolicModel():
            assert {id for step in record.steps for id in step.catalysts} <= {g.id for g in genes}
        case records.Traits():
            assert _distinct(record.ids)
            assert all(len(values) == len(record.ids) for values in record.columns.values())
