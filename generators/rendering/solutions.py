"""Reading a row of fact numbers as the steps that solve a pattern."""

from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import pairwise, starmap

from acqad.arabic.dates import parse_date_parts
from acqad.dataset.record import ParagraphSource
from acqad.dataset.rejections import Reason
from acqad.generators.job import Workspace
from acqad.generators.mining.peers import find_stated_months
from acqad.generators.paragraphs import ParagraphWriter, make_infobox_title, make_lead_title, make_property_box_title
from acqad.generators.rejections import RejectionError
from acqad.generators.rendering.naming import Name, Namer
from acqad.generators.rendering.steps import (
    ConstraintStep,
    DirectedFact,
    ListStep,
    Step,
    SubjectStep,
    TermStep,
    YearStep,
)
from acqad.generators.rendering.wording import Choose, list_fluent_phrases, select_brief_phrases
from acqad.kg.wikidata.items import DIED
from acqad.queries.lexicon import BORN
from acqad.queries.pattern import WHEN, Pattern, YearBound
from acqad.queries.template import Phrase

CACHE_SIZE = 1 << 17
EARLIEST_YEAR_OF_STATES = 1900
"""The year of formation that is assumed for a region for which the lexicon gives none."""


class PatternLayout:
    """What reading any row of a pattern needs to know about the pattern."""

    def __init__(self, pattern: Pattern) -> None:
        self.pattern, edges, steps = pattern, pattern.edges, pattern.steps
        self.step_modes = [
            (
                "year" if step.mode == "value" and step.target in pattern.year_variables else step.mode,
                step.edge_indexes[0],
                step,
            )
            for step in steps
        ]
        """Each step, after how it is read and its first edge."""
        self.leaf_positions = [
            (edges[edge_index].source, step_index, position)
            for step_index, step in enumerate(steps)
            for position, edge_index in enumerate(step.edge_indexes)
            if edges[edge_index].source in pattern.leaves
        ]
        """Each leaf, with its step and its position among the step's sources."""
        self.following_indexes = [
            index
            for index in range(1, len(steps))
            if edges[steps[index].edge_indexes[0]].source == steps[index - 1].target
        ]
        """The steps that start from what the step before them finds."""
        self.bounds = {
            step.target: tuple(pattern.year_bounds.get(edges[i].source) for i in step.edge_indexes) for step in steps
        }
        self.is_nested = {
            step.target: tuple(edges[i].source not in pattern.leaves for i in step.edge_indexes) for step in steps
        }


class Solution:
    __slots__ = ("anchors", "fused_indexes", "leaf_links", "leaf_names", "namer", "pattern", "steps")

    def __init__(self, namer: Namer, layout: PatternLayout, steps: list[Step]) -> None:
        """`steps` has one for each step of the pattern, and for a superlative one more for each further member."""
        self.namer, self.pattern, self.steps = namer, layout.pattern, steps
        self.leaf_names: dict[str, Name] = {}
        self.leaf_links: dict[str, DirectedFact] = {}
        for leaf, step_index, position in layout.leaf_positions:
            step = steps[step_index]
            self.leaf_names[leaf] = step.source_names[position]
            self.leaf_links[leaf] = step.source_links[position]
        self.anchors = [link.source[1] for link in self.leaf_links.values()]
        self.fused_indexes: tuple[int, ...] = ()
        """The steps that are worded together with the one before them."""
        for index in layout.following_indexes:
            if steps[index].can_fuse(steps[index - 1]) and index - 1 not in self.fused_indexes:
                self.fused_indexes += (index,)

    def join_property_ids(self) -> str:
        return ".".join([link.entry.id for step in self.steps[: len(self.pattern.steps)] for link in step.source_links])

    def list_leaf_phrases(self) -> list[Phrase]:
        """Return how the question states each of `leaf_names`."""
        # A year in a name would be confused with one that the question states or asks for.
        for step in self.steps:
            entry = step.links[-1].entry
            if step.year or (entry.kind == "date" and entry.id not in (BORN, DIED)):
                return [name.full for name in self.leaf_names.values()]
        return [name.qualified for name in self.leaf_names.values()]

    def check_eras(self) -> None:
        """Reject the region of an event's place, unless that region had its present form at the time."""
        for step, next_step in pairwise(self.steps):
            event, link = step.links[-1], next_step.links[-1]
            if not event.entry.dated_by or event.is_inverse or link.source[0] != event.target[0]:
                continue
            region = link.subject if link.is_inverse else link.value
            if region and (region_class := self.namer.get_class(region)) and region_class.region:
                years = [parse_date_parts(each.value)[0] for each in event.subject.facts.get(event.entry.dated_by, ())]
                if min(years, default=0) <= self.namer.formation_years.get(region.label, EARLIEST_YEAR_OF_STATES):
                    raise RejectionError(Reason.ANACHRONISM)

    def check_names(self) -> None:
        for name in self.leaf_names.values():
            if not name.is_clear:
                raise RejectionError(Reason.UNCLEAR_NAME)
        for step in self.steps:
            if step.involves_disputed:
                raise RejectionError(Reason.DISPUTED_ENTITY)

    def get_worded_step(self, step_index: int) -> Step:
        step = self.steps[step_index]
        return step.fuse(self.steps[step_index - 1]) if step_index in self.fused_indexes else step

    def get_source_phrases(self, step_index: int, phrases: dict[str, Phrase]) -> list[Phrase]:
        """Return what the step of `get_worded_step` starts from."""
        pattern_step = self.pattern.steps[step_index - (step_index in self.fused_indexes)]
        return [phrases[self.pattern.edges[index].source] for index in pattern_step.edge_indexes]

    def describe_nodes(
        self, step_count: int, choose: Choose, leaf_phrases: list[Phrase] | None = None, introduced: Sequence[str] = ()
    ) -> dict[str, Phrase]:
        """Return a phrase for each leaf and for what the first `step_count` steps find, by variable.

        `leaf_phrases` ends with a phrase for each of the `introduced` variables, which an earlier sentence describes.
        """
        phrases = dict(zip((*self.leaf_names, *introduced), leaf_phrases or self.list_leaf_phrases(), strict=True))
        for step_index, pattern_step in enumerate(self.pattern.steps[:step_count]):
            if pattern_step.target != WHEN and pattern_step.target not in introduced:
                step, sources = self.get_worded_step(step_index), self.get_source_phrases(step_index, phrases)
                # A fused step does not describe the node between its two halves.
                if step_index + 1 in self.fused_indexes and not step.describe(sources):
                    continue
                is_enclosed = step_index < step_count - 1 or step_count in self.fused_indexes
                list_phrases = partial(_list_descriptions, step, is_enclosed)
                starts_from_names = all(
                    self.pattern.edges[i].source in self.leaf_names for i in pattern_step.edge_indexes
                )
                if step.signature and starts_from_names:
                    phrase = self.namer.skeletons.select_phrase(
                        (step.signature, is_enclosed), sources, list_phrases, choose
                    )
                else:
                    options = list_phrases(sources)
                    phrase = options[choose(len(options))]
                phrases[pattern_step.target] = phrase
        return phrases


def _list_descriptions(step: Step, is_enclosed: bool, sources: list[Phrase]) -> list[Phrase]:
    """A description that another will enclose is kept short."""
    options = step.describe(sources)
    return list_fluent_phrases(select_brief_phrases(options) if is_enclosed else options)


class SolutionReader:
    def __init__(self, workspace: Workspace) -> None:
        self._index, self._facts, self._entries = workspace.index, workspace.index.facts, workspace.entries
        self._writer, self._is_paper = ParagraphWriter(workspace.lexicon), workspace.settings.is_paper
        self._needs_year: list[bool] = workspace.needs_year.tolist()
        self._workspace, self.namer = workspace, Namer(workspace.lexicon)
        self.read_entity = lru_cache(CACHE_SIZE)(workspace.index.read_entity)
        self._read_value_step = lru_cache(CACHE_SIZE)(self._make_value_step)
        self._read_year_step = lru_cache(CACHE_SIZE)(self._make_year_step)
        self._read_constraint_step = lru_cache(CACHE_SIZE)(self._make_constraint_step)
        self._read_clue = lru_cache(CACHE_SIZE)(self.read_link)

    def read_link(self, fact_index: int, paragraph_number: int = -1, is_inverse: bool = False) -> DirectedFact:
        facts = self._facts
        subject, entry = self.read_entity(facts.subject.item(fact_index)), self._entries[facts.entry.item(fact_index)]
        is_term = entry.office and facts.property.item(fact_index) >= self._index.property_count
        values = (subject.terms if is_term else subject.facts)[entry.id]
        position = fact_index - facts.list_start.item(fact_index) if len(values) > 1 else 0
        fact = values[position]
        value = self.read_entity(facts.value.item(fact_index)) if entry.kind == "entity" else None
        subject_node, value_node = (subject.id, subject.label), (fact.value, fact.text)
        source, target = (value_node, subject_node) if is_inverse else (subject_node, value_node)
        evidences = (subject.label, entry.label, fact.text), (subject.id, entry.id, fact.value)
        link = DirectedFact(fact_index, subject, entry, fact, value, is_inverse, source, target, fact.text, *evidences)
        if paragraph_number >= 0:
            self._add_evidence(link, paragraph_number, position)
        return link

    def _add_evidence(self, link: DirectedFact, paragraph_number: int, position: int) -> None:
        """`position` is that of the link's fact among the values of its property."""
        facts, node_count, subject, entry = self._facts, self._index.node_count, link.subject, link.entry
        link.paragraph_number = paragraph_number
        if paragraph_number < node_count:
            link.title = make_lead_title(subject)
            link.sentence_index = facts.sentence.item(link.fact_index)
            link.mention = facts.mention.get(link.fact_index) or link.mention
        elif paragraph_number < 2 * node_count:
            link.title = make_infobox_title(subject)
            link.sentence_index = 1 + [each.id for each in self._writer.list_infobox_entries(subject)].index(entry.id)
        else:
            link.title = make_property_box_title(subject, entry)
            link.sentence_index = 1 if entry.complete else 1 + position
        origin = "lead" if paragraph_number < node_count else link.fact.source
        link.paragraph_source = ParagraphSource(link.title, subject.title, subject.revision, origin)
        if link.is_inverse:
            sentences = self._index.read_paragraph(paragraph_number).sentences
            indexes = (link.sentence_index, *range(len(sentences)))
            link.naming_sentence_index = next(index for index in indexes if subject.label in sentences[index])

    def read_solution(self, layout: PatternLayout, facts: list[int], paragraphs: list[int]) -> Solution:
        pattern = layout.pattern
        steps: list[Step] = []
        for mode, column, pattern_step in layout.step_modes:
            fact_index, paragraph = facts[column], paragraphs[column]
            match mode:
                case "value":
                    steps.append(self._read_value_step(fact_index, paragraph))
                case "year":
                    steps.append(self._read_year_step(fact_index, paragraph))
                case "constraint":
                    clues = [(facts[i], paragraphs[i], pattern.edges[i].is_inverse) for i in pattern_step.edge_indexes]
                    node = pattern_step.target
                    steps.append(self._read_constraint_step(layout.is_nested[node], layout.bounds[node], *clues))
                case "subject":
                    steps.append(SubjectStep(self.namer, [self.read_link(fact_index, paragraph, True)]))
                case "list":
                    steps.append(self._make_list_step(fact_index, paragraph))
                case "term":
                    date = steps[0].links[0].fact.text
                    steps.append(TermStep(self.namer, self.read_link(fact_index, paragraph), date))
        if len(facts) > len(pattern.edges):
            columns = range(len(pattern.edges), len(facts))
            steps += [self._read_value_step(facts[i], paragraphs[i]) for i in columns if facts[i] >= 0]
        solution = Solution(self.namer, layout, steps)
        if not self._is_paper:
            solution.check_names()
            if len(steps) > 1:
                solution.check_eras()
        return solution

    def _make_value_step(self, fact_index: int, paragraph: int) -> Step:
        year = self._facts.year.item(fact_index) if self._needs_year[self._facts.entry.item(fact_index)] else 0
        step = Step(self.namer, [link := self.read_link(fact_index, paragraph)], year)
        if (property_id := link.entry.identified_by) and not self._is_paper:
            step.source_names = [self.namer.add_identifier(step.source_names[0], link.subject, property_id)]
            if paragraph // self._index.node_count == 1:
                rows = [entry.id for entry in self._writer.list_infobox_entries(link.subject)]
                link.naming_sentence_index = 1 + rows.index(property_id)
        return step

    def _make_year_step(self, fact_index: int, paragraph: int) -> Step:
        return YearStep(self.namer, self.read_link(fact_index, paragraph))

    def _make_list_step(self, fact_index: int, paragraph: int) -> Step:
        start = self._facts.list_start.item(fact_index)
        members = range(start, start + self._facts.list_size.item(start))
        return ListStep(self.namer, [self.read_link(member, paragraph) for member in members])

    def _make_constraint_step(
        self, is_nested: tuple[bool, ...], bounds: tuple[YearBound | None, ...], *clues: tuple[int, int, bool]
    ) -> Step:
        """Each of `clues` has the arguments of `read_link`."""
        links = list(starmap(self._read_clue, clues))
        for link in links:
            if link.entry.kind == "date" and link.subject.facts.keys() >= {BORN, DIED}:
                link.month = self._workspace.load_array(find_stated_months).item(link.fact_index)
        list_steps = [
            self._make_list_step(link.fact_index, link.paragraph_number)
            for link in links
            if link.entry.complete and not link.is_inverse
        ]
        return ConstraintStep(self.namer, links, list_steps, is_nested, bounds)
