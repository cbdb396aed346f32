import pytest

from refcompanion.engine.actions import Action
from refcompanion.handouts.catalogue import on_offer
from refcompanion.handouts.documents import TAB
from tests.support import Table

PLAYERS = ("Nelson", "Collingwood", "Dumanoir", "Villeneuve", "Álava", "Gravina")


def whisper(table, name, text):
    player = table.session.viewer(name).player
    table.do(Action("basics.note", {"text": text, "secret": True, "by": "", "to": player}))


def everything(pdf, table, viewer):
    names = [each.name for each in on_offer(table.view("table"))]
    return {name: pdf(name, table, viewer).everything() for name in names}


def test_two_deals_give_the_table_the_same_files(pdf):
    with Table.of("trafalgar", seed=1) as one, Table.of("trafalgar", seed=2) as other:
        assert pdf("hands", one, "Nelson").text != pdf("hands", other, "Nelson").text
        assert everything(pdf, one, "table") == everything(pdf, other, "table")


def test_a_players_files_do_not_change_with_anothers_secrets(pdf):
    with Table.of("trafalgar") as one, Table.of("trafalgar") as other:
        for table, objective in ((one, "prize-money"), (other, "take-the-flag")):
            table.do(Action("objectives.assign", {"player": "gravina", "objective": objective}))
            whisper(table, "Gravina", objective * (1 if table is one else 200))
        assert pdf("orders", one, "Gravina").text != pdf("orders", other, "Gravina").text
        assert everything(pdf, one, "Nelson") == everything(pdf, other, "Nelson")


@pytest.mark.parametrize("handout", ["tonight", "orders", "recap"])
def test_no_sheet_holds_two_players_secrets_and_players_come_in_order(pdf, trafalgar, handout):
    trafalgar.do("end turn")
    for length, name in enumerate(PLAYERS):
        whisper(trafalgar, name, f"hush-{name} " * (1 + 50 * length))
    pages = pdf(handout, trafalgar, "referee").pages
    sheets = [" ".join(pages[n : n + 2]) for n in range(0, len(pages), 2)]
    owners = [[name for name in PLAYERS if f"hush-{name}" in sheet] for sheet in sheets]
    assert max(map(len, owners)) == 1
    assert tuple(dict.fromkeys(name for names in owners for name in names)) == PLAYERS


def test_printing_for_everyone_gives_each_player_what_they_would_print(pdf, trafalgar):
    each = [page for name in PLAYERS for page in pdf("recap", trafalgar, name).pages]
    assert pdf("recap", trafalgar, "referee", one_sided=True).pages == each


@pytest.mark.parametrize("handout", ["hands", "orders", "recap"])
def test_the_outside_of_a_slip_is_the_same_whatever_is_inside(pdf, handout):
    outsides = []
    for seed in (1, 2):
        with Table.of("trafalgar", seed=seed) as table:
            slips = pdf(handout, table, "referee")
        assert slips.pages[1::2] == ["This side is kept blank."] * 5
        outsides.append(
            [slips.picture(n, 1).copy(0, 0, 210, int(TAB) + 8) for n in range(0, 11, 2)]
        )
    assert outsides[0] == outsides[1]


def test_the_report_reveals_secrets_only_if_the_referee_chooses(pdf, trafalgar):
    whisper(trafalgar, "Nelson", "Anchor at dusk")
    assert "Anchor at dusk" not in pdf("report", trafalgar).text
    assert "Anchor at dusk" not in pdf("report", trafalgar, "Gravina").text
    assert "Anchor at dusk" in pdf("report", trafalgar, "referee").text
