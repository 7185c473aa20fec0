"""The GM asks for a roll, and each character answers once.

A request is a document that points to journal entries: the one that asked, the answers, and the one that
closed it. Each counts until it is undone, so undo needs to know nothing of requests.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from django.db.models import QuerySet
from pydantic import Field

from resleeve.core.errors import InputError, NeedsGM, Refused
from resleeve.core.hints import Advanced, Hidden, Pick, hint
from resleeve.core.messages import Message, msg, verbatim
from resleeve.core.model import EMPTY, Foreign, Map, Model, Name
from resleeve.core.validation import unknown, validate
from resleeve.rules.common.action import Action
from resleeve.rules.common.character import Character
from resleeve.rules.games import tag
from resleeve.rules.play import action_type, build_action
from resleeve.server import limits
from resleeve.server.errors import require_room
from resleeve.server.services import characters, play
from resleeve.server.services.access import CampaignAccess, controls, require_gm, view_of
from resleeve.server.services.journal import CharacterChange, Journal, writing
from resleeve.server.services.log import LARGEST_SEQ, entries_of
from resleeve.server.services.records import Campaign, Entry, Record
from resleeve.server.store.models import DocumentRow
from resleeve.server.store.serialization import as_text
from resleeve.text import action_title, choice_label, field_label, known

KIND = "roll_request"
_KEPT_WHEN_OVER = 5


class NewRequest(Model):
    action: Map[str, Foreign] = Field(description="A roll, such as `{do: fright, modifier: -2}`.")
    characters: tuple[Name, ...] | None = Field(
        None, min_length=1, max_length=limits.AT_ONCE, description="Ids. By default all but the NPCs."
    )
    secret: bool = Field(False, description="The players learn neither modifier, odds nor result.")


class Stored(Model):
    """A request's document. The numbers are those of journal entries."""

    version: Literal[1]
    seq: int = Field(gt=0, lt=LARGEST_SEQ)
    action: Map[str, Foreign]
    characters: tuple[Name, ...] = Field(max_length=limits.AT_ONCE)
    answers: Map[Name, int] = EMPTY
    closed: int | None = None


@dataclass(frozen=True)
class Answer:
    """One character's part in a request."""

    record: Record
    given: bool
    entry: Entry | None = None
    """The roll, after any luck that was spent on it."""
    chance: float | None = None
    refusal: Message | None = None
    """Why the character cannot make the roll now."""


@dataclass(frozen=True)
class RollRequest:
    """A request as one reader may see it. Players get their own characters, and of a secret one no more."""

    id: int
    title: Message
    kind: type[Action[Any]]
    secret: bool
    action: Mapping[str, Any] | None
    answers: tuple[Answer, ...]

    @property
    def details(self) -> list[Message]:
        return _details(self.kind, self.action or {})

    @property
    def awaited(self) -> list[Answer]:
        return [one for one in self.answers if not (one.given or one.refusal)]


def askable(campaign: Campaign) -> list[type[Action[Any]]]:
    kinds = (one for one in campaign.game.actions.values() if one.asked_with and one.exists(campaign.options))
    return sorted(kinds, key=lambda kind: kind.menu_order)


def players_arguments(kind: type[Action[Any]]) -> list[str]:
    """What a player may add to an open request, such as their dice."""
    fields = kind.model_fields.items()
    return [name for name, field in fields if name not in kind.asked_with and not hint(field, Hidden)]


def asked_action(campaign: Campaign, data: Mapping[str, Any]) -> Action[Any]:
    """The roll in a request. Raises `InputError`."""
    if not (kind := action_type(campaign.ruleset, tag(data, "do"))).asked_with:
        raise InputError(msg("roll_requests.not_a_roll", rolls=[one.do for one in askable(campaign)]))
    action = build_action(campaign.ruleset, data)
    for name in action.to_data().keys() - {"do", *kind.asked_with}:
        raise InputError(msg("roll_requests.not_the_gms")).inside(name)
    return action


def _names_the_roll(kind: type[Action[Any]], name: str, value: Any) -> bool:
    return isinstance(value, str) and not hint(kind.model_fields[name], Advanced)


def _worded(kind: type[Action[Any]], name: str, value: Any) -> Any:
    if not isinstance(value, str):
        return value
    return label if known((label := choice_label(kind, name, value)).code) else verbatim(value)


def _title(action: Action[Any], character: Character) -> Message:
    """The skill or attribute, or else the action's own title."""
    kind = type(action)
    for name in kind.asked_with:
        if _names_the_roll(kind, name, value := getattr(action, name)):
            pick = hint(kind.model_fields[name], Pick)
            title: Message = dict(pick.choices(character) if pick else ()).get(value) or _worded(
                kind, name, value
            )
            return title
    return action_title(kind)


def _details(kind: type[Action[Any]], data: Mapping[str, Any]) -> list[Message]:
    return [
        field_label(kind, name)
        if data[name] is True
        else msg("page.detail", label=field_label(kind, name), value=_worded(kind, name, data[name]))
        for name in kind.asked_with
        if name in data and not _names_the_roll(kind, name, data[name])
    ]


def _rows(campaign: Campaign) -> QuerySet[DocumentRow]:
    return DocumentRow.objects.filter(campaign_id=campaign.id, kind=KIND)


class _Requests:
    """A campaign's stored requests, oldest first, with those of their entries that still count."""

    def __init__(self, campaign: Campaign) -> None:
        found = (validate(Stored, json.loads(row.content)) for row in _rows(campaign))
        self.stored = sorted(found, key=lambda one: one.seq)
        seqs = [seq for one in self.stored for seq in (one.seq, one.closed, *one.answers.values()) if seq]
        rows = entries_of(campaign.id).filter(seq__in=seqs, undone=False) if seqs else ()
        self._rows = {row.seq: row for row in rows}

    def entry(self, seq: int) -> Entry:
        return Entry.of(self._rows[seq])

    def stands(self, one: Stored) -> bool:
        return one.seq in self._rows and one.closed not in self._rows

    def answered(self, one: Stored, character_id: str) -> bool:
        return one.answers.get(character_id) in self._rows

    def standing(self, id: int) -> Stored:
        for one in self.stored:
            if one.seq == id and self.stands(one):
                return one
        raise Refused(msg("roll_requests.gone"))


def _save(journal: Journal, one: Stored) -> None:
    columns = {"shared": False, "revision": journal.seq, "content": as_text(one.to_data())}
    place = {"campaign_id": journal.campaign.id, "kind": KIND, "key": str(one.seq)}
    journal.defer(DocumentRow.objects.update_or_create, **place, defaults=columns)


def _prospect(access: CampaignAccess, record: Record, action: Mapping[str, Any]) -> Answer:
    try:
        trials = play.preview(access, record, {**action, "overrule": False}).trials
    except Refused as refusal:
        return Answer(record, False, refusal=refusal.message)
    return Answer(record, False, chance=trials[0][0].chance if trials else None)


def _revised(campaign: Campaign, since: int) -> dict[int, Entry]:
    """The latest entry that spent luck on a roll, by that roll's number."""
    kinds = campaign.game.actions.values()
    if not (revising := [kind.do for kind in kinds if kind.revises_last_roll]):
        return {}
    later = entries_of(campaign.id).filter(seq__gte=since, kind="action", undone=False, secret=False)
    rolls = later.exclude(do__in=[kind.do for kind in kinds if kind.keeps_last_roll]).order_by("-seq")
    found: dict[int | None, Entry] = {}
    for entry in map(Entry.of, later.filter(do__in=revising).order_by("-seq")[: limits.ROLL_REQUESTS]):
        if len(entry.cast) == 1:
            own = rolls.filter(seq__lt=entry.seq, participants__character_id=entry.cast[0].id)
            found.setdefault(own.values_list("seq", flat=True).first(), entry)
    return {seq: entry for seq, entry in found.items() if seq}


def listed(access: CampaignAccess, records: Sequence[Record]) -> list[RollRequest]:
    """The requests to those of these characters that the reader controls, oldest first."""
    if not (own := {record.id: record for record in records if controls(access, record)}):
        return []
    requests = _Requests(access.campaign)
    standing = [one for one in requests.stored if requests.stands(one) and own.keys() & one.characters]
    revised = _revised(access.campaign, standing[0].seq) if any(one.answers for one in standing) else {}

    def answers(one: Stored, blind: bool) -> Iterator[Answer]:
        for record in (own[id] for id in one.characters if id in own):
            if requests.answered(one, record.id):
                seq = one.answers[record.id]
                yield Answer(record, True, view_of(access, revised.get(seq) or requests.entry(seq)))
            else:
                yield Answer(record, False) if blind else _prospect(access, record, one.action)

    def as_seen(one: Stored) -> RollRequest:
        asked, kind = requests.entry(one.seq), access.campaign.game.actions[one.action["do"]]
        blind = asked.secret and not access.gm
        titles = (event.message.values.get("what") for event in asked.events)
        title = next(titles, None) or action_title(kind)
        action = None if blind else one.action
        return RollRequest(one.seq, title, kind, asked.secret, action, tuple(answers(one, blind)))

    return [as_seen(one) for one in standing]


def find(access: CampaignAccess, id: int, records: Sequence[Record]) -> RollRequest:
    for one in listed(access, records):
        if one.id == id:
            return one
    raise Refused(msg("roll_requests.gone"))


def ask(access: CampaignAccess, data: Any, *, key: str | None = None) -> int:
    """`data` is a `NewRequest`. Returns its id. It is refused if nobody could make the roll."""
    require_gm(access)
    wanted = validate(NewRequest, data)
    try:
        action = asked_action(access.campaign, wanted.action)
    except InputError as error:
        raise error.inside("action") from None
    with writing(access) as journal:
        if earlier := journal.earlier(scoped := journal.key(key, KIND)):
            return earlier[0].seq
        records = _asked(journal.access, wanted.characters)
        able = _one_who_can(journal.access, records, action)
        _make_room(journal)
        told = [msg("roll_requests.asked", what=_title(action, able.character))]
        if details := _details(type(action), action.to_data()):
            told.append(msg("common.list", items=details))
        seq = journal.seq + 1
        journal.add("action", KIND, told, secret=wanted.secret, key=scoped, request=seq)
        ids = tuple(record.id for record in records)
        _save(journal, Stored(version=1, seq=seq, action=action.to_data(), characters=ids))
        return seq


def _asked(access: CampaignAccess, ids: Sequence[str] | None) -> list[Record]:
    party = {record.id: record for record in characters.party(access)}
    for id in ids or ():
        if id not in party:
            raise InputError(msg("common.no_such_character", name=id)).inside("characters")
    records = [party[id] for id in dict.fromkeys(ids)] if ids else [r for r in party.values() if not r.npc]
    if not records:
        raise InputError(msg("table.pick_somebody")).inside("characters")
    if len(records) > limits.AT_ONCE:
        raise InputError(msg("input.list_too_long", limit=limits.AT_ONCE)).inside("characters")
    return records


def _one_who_can(access: CampaignAccess, records: Sequence[Record], action: Action[Any]) -> Record:
    reasons = []
    for record in records:
        if not (refusal := _prospect(access, record, action.to_data()).refusal):
            return record
        reasons.append(refusal)
    raise Refused(
        reasons[0] if reasons.count(reasons[0]) == len(reasons) else msg("roll_requests.nobody_can")
    )


def _awaited(access: CampaignAccess) -> set[int]:
    """The requests that someone has yet to answer, and can."""
    return {one.id for one in listed(access, characters.party(access)) if one.awaited}


def _make_room(journal: Journal) -> None:
    """Forgets the older requests that are over. Their answers stay in the log."""
    awaited = _awaited(journal.access)
    over = [str(one.seq) for one in _Requests(journal.campaign).stored if one.seq not in awaited]
    if len(awaited) >= limits.ROLL_REQUESTS:
        raise Refused(msg("roll_requests.too_many", limit=limits.ROLL_REQUESTS))
    require_room(DocumentRow.objects.filter(campaign_id=journal.campaign.id).count(), limits.DOCUMENTS)
    journal.defer(_rows(journal.campaign).filter(key__in=over[:-_KEPT_WHEN_OVER]).delete)


def answer(
    access: CampaignAccess, id: int, character_id: str, arguments: Mapping[str, Any] = EMPTY
) -> play.Played | None:
    """Makes the roll for a character. `None` if they have answered before, or if the roll is secret.

    `arguments` are the player's part, such as their dice. A secret roll takes none from a player, because
    a refusal of too few dice would tell how it came out.
    """
    with writing(access) as journal:
        record = characters.controlled(journal, character_id)
        requests = _Requests(journal.campaign)
        if record.id not in (request := requests.standing(id)).characters:
            raise Refused(msg("roll_requests.gone"))
        if requests.answered(request, record.id):
            return None
        secret, kind = requests.entry(id).secret, journal.campaign.game.actions[request.action["do"]]
        blind = secret and not access.gm
        if arguments and blind:
            raise NeedsGM(msg("roll_requests.no_own_dice"))
        allowed = [*players_arguments(kind), *["overrule"] * access.gm]
        for name in arguments.keys() - allowed:
            raise InputError(
                msg("roll_requests.set_by_gm") if name in kind.asked_with else unknown(name, allowed)
            ).inside(name)
        action = build_action(journal.campaign.ruleset, {**request.action, **arguments})
        played, seq = None, journal.seq + 1
        try:
            with journal.savepoint():
                played = play.answer(journal, record, action, request=id, secret=secret)
        except Refused as refusal:
            if not blind:
                raise
            # Its reason may give the modifier away, so the GM gets it as the answer.
            cast = [CharacterChange(record, stands=True)]
            journal.add("action", action.do, [refusal.message], cast, secret=True, request=id)
        _save(journal, request.replace(answers={**request.answers, record.id: seq}))
        return None if blind else played


def answer_for_the_rest(access: CampaignAccess, id: int) -> None:
    """The GM rolls for all who have not answered, and can."""
    require_gm(access)
    with writing(access) as journal:
        requests = _Requests(journal.campaign)
        request, step = requests.standing(id), journal.seq + 1
        action = build_action(journal.campaign.ruleset, request.action)
        answers, secret = dict(request.answers), requests.entry(id).secret
        for one in find(journal.access, id, characters.party(journal.access)).awaited:
            played = play.answer(journal, journal.record(one.record.id), action, id, secret, batch=step)
            answers[one.record.id] = played.entry.seq
        if journal.written:
            _save(journal, request.replace(answers=answers))


def close(access: CampaignAccess, id: int) -> None:
    """Withdraws a request from those who have not answered, and takes it off the GM's screen."""
    require_gm(access)
    with writing(access) as journal:
        requests = _Requests(journal.campaign)
        for request in (one for one in requests.stored if one.seq == id and requests.stands(one)):
            awaited = id in _awaited(journal.access)
            secret = requests.entry(id).secret or not awaited
            told = msg("roll_requests.withdrawn" if awaited else "roll_requests.closed")
            entry = journal.add("action", KIND, [told], secret=secret, request=id)
            _save(journal, request.replace(closed=entry.seq))
