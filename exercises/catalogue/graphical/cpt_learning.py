from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field
from sympy import Rational

from exercises import kit
from exercises.kit import Draw, Matrix, Mistake, Refused, Steps, exercise, given, networks, option
from solutions.elimination import posterior
from solutions.networks import Network
from solutions.probability import Table, transpose
from solutions.table_learning import count_table, learn_table

MOST_COUNTS, MOST_COUNTS_DRAWN, CASES = 120, 18, 60
GRAND_TOTAL = "This is divided by the grand total. Divide by the count of the parents' values."
OTHER_WAY = "This is normalised the other way. Each row should sum to 1."
ONCE = "Every entry of a row gets the prior count, so the row's total grows by all of them."
TOO_EARLY = "Add the prior count to the table that is wanted, after the other variable is summed out."


@exercise("cpt-learning", topic="Bayesian networks", title="Learning a table from counts")
class CptLearning:
    """A conditional probability table from counted data, by maximum likelihood and with prior counts."""

    network: networks.GivenNetwork
    """The variables that were recorded, without tables."""
    source: networks.NetworkOption = option(
        "student, random or a BIF file's path. Its graph and states are used, and the data are drawn.",
        "student-random",
        called="network",
    )
    variable: str = given("The variable whose table is learnt.", written=kit.Label)
    counts: list[list[Annotated[int, Field(ge=0, le=10**6)]]] = given(
        "Its counts: a row for each assignment to its parents, the last parent changing fastest."
    )
    """A column for each state of the last recorded variable, and a row for each assignment to the others."""
    prior: kit.Positive = given("The prior count that is added to every entry.")

    def draw(self, rng: Draw) -> None:
        whole = networks.draw_network(rng, self.source, kit.pinned("variable"))
        if not kit.pinned("variable"):
            if kit.pinned("counts"):
                raise Refused("pinned counts need a pinned variable")
            self.variable = rng.choice(_small_tables(whole))
        networks.check_name(whole, self.variable)
        family = [*whole.named[self.variable].parents, self.variable]
        if (entries := whole.size(family)) > MOST_COUNTS:
            raise Refused(f"{networks.TOO_LARGE}: the table of {self.variable} has {entries:,} entries")
        # A third variable in the data has to be summed out, as it would in real data.
        wider = family if kit.pinned("counts") else networks.piece(rng, whole.dag, 3, family)
        names = sorted(wider) if wider != family and whole.size(wider) <= MOST_COUNTS_DRAWN else family
        parents = {name: tuple(p for p in whole.named[name].parents if p in names) for name in names}
        self.network = Network(tuple(replace(whole.named[n], parents=parents[n], table=()) for n in names))

        height, width = whole.size(names[:-1]), whole.size(names[-1:])
        cells = rng.integers(height * width, 0, 12)
        if is_built_in := isinstance(self.source, str):  # Its data should agree with what its variables mean.
            joint = posterior(whole, names, {})
            cells = [int(CASES * joint.at(case) + rng.decimal(0, "1.5")) for case in self.cases()]
        self.counts = [cells[i * width : (i + 1) * width] for i in range(height)]
        self.prior = Rational(rng.integer(1, 3))
        if self.prior > 1000:
            raise Refused("the prior count must be at most 1000")
        if [len(row) for row in self.counts] != [width] * height:
            raise Refused(f"the counts for {self.variable} must be {height} × {width} (rows × states)")
        kit.require(all(map(sum, self.family_counts())), "the counts must have no row all 0")
        if is_built_in and not kit.pinned("variable"):
            kit.bound_work(entries, (4, 8), "table entries")
            kit.prefer(any(0 in row for row in self.family_counts()), "no estimate is 0 without the prior")

    def cases(self) -> list[dict[str, str]]:
        names = list(self.network.named)
        return [dict(zip(names, states, strict=True)) for states in self.network.combinations(names)]

    def family_counts(self) -> list[list[int]]:
        data = zip(self.cases(), (count for row in self.counts for count in row), strict=True)
        return count_table(self.network, self.variable, data)

    def solve(self) -> Steps:
        variable, counts, prior = self.network.named[self.variable], self.family_counts(), self.prior
        rows = [" ".join(states) or "all" for states in self.network.combinations(variable.parents)]
        table: dict[str, Any] = {"marks": 2, "rows": rows, "columns": variable.states, "within": (0, 1)}
        yield {"family_counts": counts}

        def misdivided(extra: Rational) -> Steps:
            padded = [[count + extra for count in row] for row in counts]
            yield Mistake([[count / sum(map(sum, padded)) for count in row] for row in padded], GRAND_TOTAL)
            if all(map(sum, transpose(padded))):
                yield Mistake(transpose(learn_table(transpose(padded))), OTHER_WAY)

        yield Matrix("maximum_likelihood", learn_table(counts), exam=True, **table)
        yield from misdivided(Rational(0))

        def smoothed(maximum_likelihood: Table, added: int = len(variable.states)) -> Table:
            """From each row's shares of its count, with so many prior counts below the line."""
            shares = zip(maximum_likelihood, map(sum, counts), strict=True)
            return [[(n * p + prior) / (n + added * prior) for p in row] for row, n in shares]

        yield Matrix("with_prior", smoothed, **table)
        yield from misdivided(prior)
        yield Mistake(lambda maximum_likelihood: smoothed(maximum_likelihood, 1), ONCE, credit="1/2")
        yield Mistake(lambda maximum_likelihood: smoothed(maximum_likelihood, 0), ONCE)
        yield Mistake(lambda maximum_likelihood: maximum_likelihood, "The prior counts are left out.")
        if (merged := len(self.cases()) // (len(rows) * len(variable.states))) > 1:
            yield Mistake(learn_table(counts, merged * prior), TOO_EARLY, credit="1/2")


def _small_tables(network: Network) -> list[str]:
    """The variables with parents whose tables suit hand calculation or, failing that, are the smallest."""
    sizes = {v.name: network.size([*v.parents, v.name]) for v in network.variables if v.parents}
    if not sizes:
        raise Refused("no variable of the network has a parent. Pin the variable")
    largest = max(MOST_COUNTS_DRAWN, min(sizes.values()))
    return [name for name, size in sizes.items() if size <= largest]
