"""Which of a store's articles are one story: by their sketches, and then by the user's word."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence

from locator.derive.sketching import known_pairs, sketches_of, wording_of
from locator.store.base import BaseStore
from locator.store.news.appearances import ShownTeaser
from locator.store.pages.corrections import Correction, all_corrections
from locator.store.pages.fingerprints import same_picture
from locator.stories.grouping import Grouping, Item, check_count
from locator.stories.shared_words import Sought
from locator.stories.sketches import Sketch

CROWD = 3000  # teasers. Fewer are soon compared all with all, and may be a small part of those that the store compared
MOST_USES_OF_A_PICTURE = 2  # on one site; with more articles, it is a logo, a portrait or a placeholder


class ArticleGrouping:
    """The stories of some teasers. Articles go by their ids."""

    def __init__(self, store: BaseStore, teasers: Sequence[ShownTeaser], *, wait: bool) -> None:
        self.story_of: dict[int, int] = {}  # a number that the articles of one story share
        self.language_of: dict[int, str] = {}
        self._parted: set[frozenset[int]] = set()
        if not teasers:
            return
        teasers = sorted(teasers, key=lambda each: (each.text.day, wording_of(each.text)))  # not as they were stored
        self._teasers = teasers
        self._ids, texts = [each.article_id for each in teasers], [each.text for each in teasers]
        self._indices = defaultdict(list)
        for index, article_id in enumerate(self._ids):
            self._indices[article_id].append(index)
        check_count(len(self._indices))
        wordings = list(map(wording_of, texts))
        stored = sketches_of(store, texts, wordings, wait=wait)
        self._items = [
            Item(str(text.site_id), wording, Sketch(each.vector, each.pieces, each.names, each.language), text.day, n)
            for text, wording, each, n in zip(texts, wordings, stored, self._ids, strict=True)
        ]
        near = known_pairs(stored) if len(stored) > CROWD else None
        self._grouping = Grouping(self._items, near, _picture_test(teasers))
        self.story_of = dict(zip(self._ids, self._grouping.numbers, strict=True))
        self.language_of = dict(zip(self._ids, self._grouping.languages, strict=True))
        self._obey(all_corrections(store))

    def nearest(self, stories: Sequence[Collection[int]], among: Collection[int]) -> list[int | None]:
        """For each story's articles, the one `among` others that is near enough in meaning to be on it, if any."""
        found = self._grouping.related(list(map(self._indices_of, stories)), self._indices_of(among))
        return [None if index is None else self._ids[index] for index in found]

    def sought(self, story: Collection[int]) -> Sought:
        """The words by which a story can be found."""
        indices = self._indices_of(story)
        headlines = " ".join(self._teasers[index].words.partition("|")[0] for index in indices)
        return Sought.of(headlines, " ".join(self._items[index].sketch.names for index in indices))

    def are_parted(self, article_id: int, story: Collection[int]) -> bool:
        """Whether the user has said that an article and one of these are not one story."""
        return any(frozenset([article_id, other]) in self._parted for other in story)

    def _indices_of(self, article_ids: Collection[int]) -> list[int]:
        return [index for article_id in article_ids for index in self._indices[article_id]]

    def _obey(self, corrections: Sequence[Correction]) -> None:
        """Oldest first, so that the last word counts. An article that is not among ours can still join two that are."""
        story_of, members = self.story_of, defaultdict(set)
        for article_id, number in story_of.items():
            members[number].add(article_id)
        for correction in (each for each in corrections if each.kind in ("join_stories", "split_story")):
            subject, *others = correction.article_ids
            numbers, new = {story_of[each] for each in others if each in story_of}, -correction.id
            if correction.kind == "join_stories":
                numbers.add(story_of.get(subject, new))
                members[new] = {subject, *others}.union(*(members.pop(number, ()) for number in numbers))
            else:
                self._parted |= {frozenset([subject, other]) for other in others}
                if story_of.get(subject) in numbers:
                    members[story_of[subject]].remove(subject)
                    members[new] = {subject}
            story_of.update(dict.fromkeys(members[new], new))


def _picture_test(teasers: Sequence[ShownTeaser]) -> Callable[[int, int], bool]:
    """Whether two teasers, by their indices, show one picture of their event."""
    pictures = [(each.text.site_id, each.fingerprint) for each in teasers]
    uses = Counter(picture for picture, _ in set(zip(pictures, (each.article_id for each in teasers), strict=True)))
    own = [picture[1] if uses[picture] <= MOST_USES_OF_A_PICTURE else None for picture in pictures]
    return lambda one, other: same_picture(own[one], own[other])
