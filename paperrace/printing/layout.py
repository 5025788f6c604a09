"""A spec under a look: the paper, the words and the type that its pages share."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from math import floor

from paperrace.formats.cards import Card
from paperrace.formats.class_list.pupil import Needs
from paperrace.house_rules import ruling_of
from paperrace.language import band_of
from paperrace.lesson.own_words import fit_card
from paperrace.lesson.rule_card import rule_card
from paperrace.messages import Message
from paperrace.options import SQUARES, Wishes, unusual
from paperrace.pages.parts.instructions import Instructions
from paperrace.pages.parts.page import PageSetup
from paperrace.pages.parts.styles import STYLES
from paperrace.pages.parts.words import Words
from paperrace.paper import Paper
from paperrace.render.fonts import fonts_with
from paperrace.render.stand_ins import printable
from paperrace.sets.spec import Look, Spec

MOST_WARNINGS = 40  # so that a whole class can be told apart
QUOTED = 60  # characters of a text


@dataclass(frozen=True)
class Layout:
    spec: Spec
    look: Look
    square: float | None = None  # None lets the squares grow and shrink with the paper.
    second_lang: str | None = None  # of a pupil's own paper

    def meeting(self, needs: Needs) -> "Layout":
        """Return the layout for a reader with these needs."""
        look = replace(self.look, large_print=self.look.large_print or needs.large_print)
        second_lang = None if needs.lang == look.lang else needs.lang
        return replace(self, look=look, second_lang=second_lang)

    @property
    def paper(self) -> Paper:
        made_for = self.spec.track.paper
        paper = Paper(self.look.paper, self.square or made_for.square, self.look.large_print)
        if self.square or paper.name == made_for.name:
            return paper
        growth = min(paper.width / made_for.width, paper.height / made_for.height)
        return replace(paper, square=floor(10 * made_for.square * growth) / 10)

    @cached_property
    def words(self) -> Words:
        return Words(self.look.lang, self.look.notation, band_of(self.spec.age))

    @property
    def setup(self) -> PageSetup:
        """It is not kept, since its fonts cannot be sent to a worker."""
        look = self.look
        style, fonts = STYLES[look.style], fonts_with(look.font)
        if look.large_print:
            style = style.for_low_vision()
        version = self.spec.version
        return PageSetup(
            self.paper, style, self.words, fonts, look.scenery, version, self.second_lang
        )

    @property
    def text_setup(self) -> PageSetup:
        """For a page with no board, which grows with the paper whatever the squares are."""
        return replace(self, square=SQUARES.high).setup

    @property
    def screen_setup(self) -> PageSetup:
        """For a board on a screen, which is in colour and has no paper."""
        return replace(self.setup, paper=Paper("a4", 5), style=STYLES["colour"])

    @cached_property
    def card(self) -> Card:
        """The words of the sheets: the built-in ones, with the teacher's changes."""
        card = fit_card(self.spec.card, self.spec.track, self.look.lang, self.words.band).card
        return replace(card, title=self.spec.title or card.title)

    def _translated_card(self, lang: str) -> Card:
        """Return the built-in rules, with the sheet's questions. A teacher's own stay as typed."""
        track, band = self.spec.track, self.words.band
        card = rule_card(track.rules, lang, track.ground, band)
        asked = fit_card(self.spec.card, track, lang, band).card.questions.items
        return replace(card, questions=replace(card.questions, items=asked))

    def instructions(self, also_lang: Iterable[str]) -> Instructions:
        """Return what a sheet tells its players, in its own language and in others."""
        langs = [lang for lang in also_lang if lang != self.look.lang]
        others = tuple((lang, self._translated_card(lang)) for lang in langs)
        track = self.spec.track
        return Instructions(self.card, track.rules, others, track.first_game)

    @property
    def remembered(self) -> Wishes:
        """The options that a PDF passes on with its track."""
        rules, paper = self.spec.track.rules, self.spec.track.paper
        always = {"rules": rules.name, "paper": paper.name, "square": paper.square}
        return unusual(ruling_of(rules)) | always

    def overflow_notices(self, pages: int, also_lang: Iterable[str]) -> list[Message]:
        """Return a note if a sheet's words needed a second page, and nothing asked for that."""
        expected = self.look.large_print or any(also_lang)
        return [Message("note.overflow")] if pages > 1 and not expected else []

    def sheet_texts(self) -> list[str]:
        """Return all of the users' own words that a sheet or its key may show."""
        card = self.card
        texts = [card.title]
        if source := self.spec.track.source:
            texts.append(source.track.name)
        for section in (card.rules, card.questions):
            texts += [section.heading, *section.items]
        if self.spec.key:
            texts += [answer.text for answer in card.answers]
        return texts

    def unprintable(self, texts: Iterable[str]) -> list[Message]:
        """Return what stands in for each text with letters that no font has, and the way out."""
        fonts = fonts_with(self.look.font)
        lacking = [text for text in dict.fromkeys(texts) if fonts.missing(text)]
        if not lacking:
            return []
        notices = [Message("note.add_font")]
        for text in lacking[:MOST_WARNINGS]:
            shown = printable(fonts, text)
            notices.append(Message("note.stand_in", text=text[:QUOTED], shown=shown[:QUOTED]))
        if len(lacking) > MOST_WARNINGS:
            notices.append(Message("note.more_glyphs", count=len(lacking) - MOST_WARNINGS))
        return notices
