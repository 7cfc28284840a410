"""Rules on a page that a program completes."""

import pytest

from tests.importers.clones import HATS, TAXES, TURNS, in_force, offers, rule_files, taken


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


@pytest.mark.parametrize("name", ["about.php", "About.aspx", "intro/5.jsp"])
def test_a_template_of_any_name_is_offered_if_it_counts_its_parts(clone, name):
    law = "".join(f"<h2>&sect; {n}</h2><p>{HATS} Wear {n}.</p>" for n in range(1, 7))
    clone.commit(
        {
            name: law,
            f"shop.{name.rpartition('.')[2]}": "<h2>Hats</h2><p>Buy one.</p><h2>Oars</h2><p>Buy two.</p>",
        }
    )
    (offer,) = offers(clone.run())
    assert offer[3:5] == ["--rules", name] and len(in_force(taken(offer))) >= 6


def test_a_folder_of_documents_does_not_take_in_its_templates(clone):
    clone.commit(rule_files("law/", {"101": HATS, "102": TAXES}) | {"law/menu.php": "<p><?= $menu ?></p>"})
    assert list(in_force(clone.record("--rules", "law"))) == ["101", "102"]


@pytest.mark.parametrize(
    ("name", "address", "sheet"),
    [
        ("rules.php", "<?php echo $base; ?>/css/site.css", ".draft { display: none }"),
        ("rules.html", "css/site.css", '@import "more.css";'),
        ("rules.html", "css/site.css", '@media screen { @import "more.css"; }'),
    ],
)
def test_what_a_pages_sheets_hide_is_not_published(clone, name, address, sheet):
    rules = "".join(f"<h2>Rule {number}</h2><p>Pay {number} acorns.</p>" for number in (101, 102, 103))
    page = f'<html><link rel="stylesheet" href="{address}">{rules}<p class="draft">SECRET</p></html>'
    clone.commit({name: page, "css/site.css": sheet, "css/more.css": ".draft { display: none }"})
    clone.record("--rules", name, "--partial")
    assert "Pay 103 acorns." in clone.log
    assert "SECRET" not in clone.log
