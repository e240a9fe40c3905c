"""Link headers, and pagination by them."""

import random

import pytest
import requests

from hooklab_provider.exceptions import IncompleteResult
from hooklab_provider.hooks.base import JsonApiHook
from hooklab_provider.hooks.links import next_link


def next_of(header):
    response = requests.Response()
    response.url = "https://api.test/v1/rows?page=1"
    response.headers["Link"] = header
    return next_link(response)


@pytest.mark.parametrize(
    "header, path",
    [
        ('</p2>; rel="next last"', "/p2"),
        ('</p2?c=a;b,c>; rel="next"', "/p2?c=a;b,c"),
        ('</p2>; cursor="YQ=="; rel="next"', "/p2"),
        ("</p2>;REL = Next;", "/p2"),
        ("</p2>; type=application/json; rel='next'", "/p2"),
        ("<?page=2>; rel=next", "/v1/rows?page=2"),
        ('</no>; anchor="/other"; rel=next, </p2>; anchor="?page=1"; rel=next', "/p2"),
        ("", None),
        ("</p0>; rel=prev; rel=next", None),
        ('</p0>; rel="next-archive"', None),
    ],
)
def test_the_next_link_is_found(header, path):
    assert next_of(header) == (path and f"https://api.test{path}")


def test_the_next_link_is_found_among_any_others():
    dice = random.Random(0)
    noise = ["crossorigin", 'title="a, </x>; rel=next"', r'title="\"; rel=\"next\\"', "title*=UTF-8'de'n%c3%a4", 'a=""']

    def link(target, relations):
        parameters = [
            *dice.sample(noise, dice.randint(0, 3)),
            f"{dice.choice(['rel', 'Rel'])}={dice.choice(relations)}",
        ]
        dice.shuffle(parameters)
        return dice.choice([";", "; ", " ;\t"]).join([f"<{target}>", *parameters])

    for _ in range(500):
        links = [link("/a,b;c", ["prev", '"first last"']) for _ in range(dice.randint(0, 3))]
        comma = dice.choice([",", ", ", " , , "])
        assert next_of(comma.join(links)) is None
        target = "/p?c=" + "".join(dice.choices("a;,='", k=5))
        links.insert(dice.randint(0, len(links)), link(target, ["next", '"NEXT"', '"last  next"', r'"n\ext"']))
        assert next_of(comma.join(links)) == f"https://api.test{target}", links


@pytest.mark.parametrize(
    "header",
    ["/p2; rel=next", "</p2; rel=next", '</p2>; rel="next', "</p2> rel=next", "</p2>", "</a>; rel=prev </b>; rel=next"],
)
def test_a_header_that_cannot_be_read_raises(header):
    with pytest.raises(IncompleteResult, match="cannot be read"):
        next_of(header)


def test_pages_are_lazy_and_only_the_first_gets_the_query(service):
    service.replies = [(200, [1], {"Link": "<?after=1>; rel=next"}), (200, [2])]
    pages = JsonApiHook(service.connection()).link_pages("rows", params={"limit": 1}, headers={"X-Mine": "1"})
    assert next(pages).json() == [1] and len(service.seen) == 1
    assert [page.json() for page in pages] == [[2]]
    assert [seen.target for seen in service.seen] == ["/rows?limit=1", "/rows?after=1"]
    assert [seen.headers["X-Mine"] for seen in service.seen] == ["1", "1"]


def test_pages_that_go_round_raise(service):
    service.replies = [(200, [1], {"Link": "</b>; rel=next"}), (200, [2], {"Link": "</a>; rel=next"})]
    with pytest.raises(IncompleteResult, match="never end"):
        list(JsonApiHook(service.connection()).link_pages("a"))
    assert len(service.seen) == 2


@pytest.mark.parametrize("options", [{}, {"signed_in": False, "headers": {"X-Api-Key": "mine"}}])
def test_a_link_to_another_origin_raises(service, serve, options):
    elsewhere = serve()
    service.replies = [(200, [1], {"Link": f"<{elsewhere.url}/b>; rel=next"})]
    with pytest.raises(ValueError, match="will not follow"):
        list(JsonApiHook(service.connection()).link_pages("a", **options))
    assert elsewhere.seen == []
