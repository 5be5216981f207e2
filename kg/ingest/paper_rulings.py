"""Makes one paper of several, or several of one, as a person ruled."""

from collections.abc import Iterable

from msgspec.structs import replace

from kg.corrections.rulings import Ruling
from kg.importers.records import Paper
from kg.ingest import keys
from kg.ingest.claims import Claim, in_order, own_id
from kg.ingest.identity import Group
from kg.ingest.shared_ids import bare, suffixed


def anchor(claim: Claim[Paper]) -> str:
    """With the title, since an id such as "2" may pass to another work."""
    return f"{bare(own_id(claim.record))}\n{keys.name_key(claim.record.title)}"


def anchored_ids(ruling: Ruling) -> list[str]:
    return sorted({anchor.partition("\n")[0] for side in ruling.sides for anchor in side})


def reversal(ruling: Ruling) -> Ruling:
    return replace(ruling, action="split" if ruling.action == "merge" else "merge")


def obeyed(ruling: Ruling, groups: Iterable[Group]) -> list[Group]:
    """The papers to write, if those stored go against the ruling. Its last side keeps its id."""
    moving, staying = map(set, ruling.sides)
    groups = list(groups)
    sources, homes = (
        [g for g in groups if side & {*map(anchor, g.claims)}] for side in (moving, staying)
    )
    if ruling.action == "split":
        return [part for group in sources if group in homes for part in _split(group, moving)]
    if not (homes and (others := [group for group in sources if group is not homes[0]])):
        return []
    for other in others:
        homes[0].set_claims(in_order(homes[0].claims + other.claims))
        homes[0].stored |= other.stored
    return homes[:1]


def _split(group: Group, moving: set[str]) -> list[Group]:
    staying = [claim for claim in group.claims if anchor(claim) not in moving]
    if not staying:
        return []
    taken = {id for claim in staying for id in claim.record.ids.values()}
    moved = []
    for claim in group.claims:
        if anchor(claim) in moving:
            ids = claim.record.ids.items()
            own = {k: suffixed(id, claim.record, taken) if id in taken else id for k, id in ids}
            moved.append(replace(claim, record=replace(claim.record, ids=own)))
    new = Group(own_id(moved[0].record), moved)
    if group.id in new.ids:
        new.id, new.stored = group.id, group.stored
        return [new, Group(own_id(staying[0].record), staying)]
    group.set_claims(staying)
    return [group, new]
