"""Rules on a page that a program completes."""

import pytest

from tests.importers.clones import HATS, TAXES, TURNS, in_force, offers, taken


def page(code):
    texts = [HATS, f"The fee is {code} a year.", TAXES, TURNS]
    return "".join(f"<h2>Article {n}</h2>\n<p>{text}</p>\n" for n, text in enumerate(texts, 1))


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("bylaws.php", "<?= $secret ?>"),
        ("bylaws.blade.php", "{!! $secret !!}"),
        ("bylaws.html.erb", "<%= secret %>"),
        ("bylaws.njk", "{{ secret | upper }}"),
        ("bylaws/index.svelte", "{secret}"),
        ("bylaws.astro", "{format(secret, { style: { of: 'secret' } })}"),
        ("Bylaws.vue", '<Fee :of="secret" />'),
    ],
)
def test_what_the_code_would_print_is_asked_about_and_shown_as_missing(clone, name, code):
    clone.commit({name: f"<template>{page(code)}</template>" if name.endswith(".vue") else page(code)})
    offer = offers(clone.run())[0]
    assert "--partial" in offer
    rules = in_force(taken(offer))
    assert list(rules) == ["1", "2", "3", "4"]
    assert rules["2"].replace("\\", "") == "The fee is […] a year." and "secret" not in clone.log


@pytest.mark.parametrize(
    "code",
    [
        "<?php\n$key = '<p>secret</p>';\n?>",
        "<?php $key = 'secret';",
        "{% set key = 'secret' %}",
        "@php $key = 'secret' @endphp",
        "{# secret #}",
        "{{-- secret --}}",
        "<%# secret %>",
        "{% comment %}secret{% endcomment %}",
    ],
)
def test_code_and_its_comments_are_never_published(clone, code):
    clone.commit({"bylaws.php": page("five acorns") + code})
    assert in_force(clone.record("--partial"))["4"] == TURNS and "secret" not in clone.log


def test_a_title_that_the_code_would_print_is_not_the_games(clone):
    clone.commit({"bylaws.php": "<h1><?= $name ?></h1>" + page("five acorns")})
    assert clone.record("--partial").game.info.title is None


def test_a_template_without_code_needs_no_answer(clone):
    clone.commit({"bylaws.php": page("five acorns")})
    assert in_force(clone.record())["2"] == "The fee is five acorns a year."


def test_a_program_that_is_called_rules_is_no_rival(clone):
    clone.commit({"rules.php": "<?php\nreturn ['name' => 'required'];\n", "bylaws.html": page("five acorns")})
    assert [part.name for part in clone.record().game.info.sources.read] == ["bylaws.html"]
