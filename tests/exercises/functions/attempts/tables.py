"""Attempts at the functions on probability tables and networks."""

from itertools import product

import numpy as np
import pyagrum
from scipy.stats.contingency import crosstab
from sklearn.preprocessing import normalize

ROWS = "return [[p / sum(row) if sum(row) else 0 for p in row] for row in joint]"
LOOK_UP = """
result = 1
for name in parents:
    entry = tables[name]
    for parent in parents[name]:
        entry = entry[assignment[parent]]
    result *= entry[assignment[name]]
return result
"""
ENUMERATION = """
import itertools
names = list(parents)
totals = [0] * tables[query].shape[-1]
for states in itertools.product(*(range(tables[n].shape[-1]) for n in names)):
    at = dict(zip(names, states))
    if all(at[n] == s for n, s in evidence.items()):
        totals[at[query]] += math.prod(tables[n][tuple(at[m] for m in parents[n] + [n])] for n in names)
return [total / sum(totals) for total in totals]
"""
SLICES = """
for variable, state in evidence.items():
    joint = np.take(joint, [state], axis=variable)
rest = tuple(i for i in range(joint.ndim) if i not in query)
table = joint.transpose(query + list(rest)).sum(axis=tuple(range(len(query), joint.ndim)))
return np.unravel_index(np.argmax(table), table.shape)
"""
COUNTS = """
counts = np.zeros(states)
np.add.at(counts, tuple(data.T), 1)
totals = counts.sum(axis=-1, keepdims=True) + alpha * states[-1]
return np.where(totals > 0, (counts + alpha) / totals, 1 / states[-1])
"""
DEPTH_FIRST = """
seen, order = set(), []
def visit(node):
    if node not in seen:
        seen.add(node)
        for a, b in edges:
            if a == node:
                visit(b)
        order.append(node)
for node in nodes:
    visit(node)
return order[::-1]
"""

RIGHT = {
    "code-conditional-table": [
        ROWS,
        "return np.nan_to_num(joint.T / joint.sum(axis=1)).T",
        "joint /= joint.sum(1)[:, None] + 1e-9\nreturn joint",
    ],
    "code-bn-joint": [
        LOOK_UP,
        "logs = [np.log(t[tuple(assignment[m] for m in parents[n] + [n])]) for n, t in tables.items()]\n"
        "return np.exp(sum(logs))",
        "hot = {n: np.eye(t.shape[-1])[assignment[n]] for n, t in tables.items()}\n"
        "def entry(t, names):\n"
        "    return entry(np.tensordot(hot[names[0]], t, 1), names[1:]) if names else t\n"
        "return np.prod([entry(tables[n], parents[n] + [n]) for n in sorted(parents)])",
    ],
    "code-posterior": [
        ENUMERATION,
        """
        terms = ["".join(parents[n]) + n for n in parents] + list(evidence)
        arrays = [tables[n] for n in parents] + [np.eye(tables[n].shape[-1])[s] for n, s in evidence.items()]
        p = np.einsum(",".join(terms) + "->" + query, *arrays)
        return p / p.sum()
        """,
        """
        from graphlib import TopologicalSorter
        def total(names, at):
            if not names:
                return 1
            n, row = names[0], tables[names[0]][tuple(at[p] for p in parents[names[0]])]
            return sum(p * total(names[1:], {**at, n: s}) for s, p in enumerate(row) if at.get(n, s) == s)
        order = list(TopologicalSorter(parents).static_order())
        states = range(tables[query].shape[-1])
        return tuple(total(order, {**evidence, query: s}) / total(order, evidence) for s in states)
        """,
    ],
    "code-map-assignment": [
        SLICES,
        """
        import itertools
        def chance(states):
            at = {**evidence, **dict(zip(query, states))}
            return joint[tuple(at.get(i, slice(None)) for i in range(joint.ndim))].sum(), states
        return max(itertools.product(*(range(joint.shape[i]) for i in query)), key=chance)
        """,
        """
        for variable, state in evidence.items():
            joint = joint * (np.indices(joint.shape)[variable] == state)
        table = np.einsum(joint / joint.sum(), list(range(joint.ndim)), query)
        return np.argwhere(np.isclose(table, table.max()))[-1]
        """,
    ],
    "code-cpt-learning": [
        COUNTS,
        """
        table = np.empty(states)
        for cell in np.ndindex(*states):
            rows = [row for row in data.tolist() if tuple(row[:-1]) == cell[:-1]]
            total = len(rows) + alpha * states[-1]
            table[cell] = (rows.count(list(cell)) + alpha) / total if total else 1 / states[-1]
        return table
        """,
        "counts = np.histogramdd(data, [np.arange(n + 1) for n in states])[0] + alpha + 1e-12\n"
        "return (counts / counts.sum(-1)[..., None]).tolist()",
    ],
    "code-topological-order": [
        DEPTH_FIRST,
        "left = set(nodes)\nwhile left:\n"
        "    ready = left - {b for a, b in edges if a in left}\n    yield from ready\n    left -= ready",
        "def depth(n):\n"
        "    return 1 + max((depth(a) for a, b in edges if b == n), default=0)\n"
        "return np.array(sorted(nodes, key=depth))",
    ],
}

BUGGY = {
    "code-conditional-table": [
        ("return joint / joint.sum(axis=0)", "P(A | B)"),
        ("return joint / joint.sum(axis=1)", "broadcast across the columns"),
        (
            "return joint / joint.sum(axis=1)[:, None]",
            "With a row of zeros, `conditional_table` returned NaN",
        ),
        ("return joint / joint.sum()", "not normalised"),
        ("return np.nan_to_num(joint.T / joint.sum(axis=1))", "rows and columns swapped"),
        (ROWS.replace("for p in row", "for p in row if p"), "some entries that are zero"),
    ],
    "code-bn-joint": [
        (LOOK_UP.replace("= 1", "= 0").replace("*=", "+="), "adding the factors"),
        (LOOK_UP.replace("in parents[name]", "in sorted(parents[name])"), "alphabetical order"),
        (LOOK_UP.replace("in parents:", "in [n for n in parents if parents[n]]:"), "have no parents"),
        (LOOK_UP.replace("in parents[name]", "in parents[name][:1]"), "several parents"),
        (LOOK_UP.replace("[assignment[name]]", "[assignment[name]] or 1"), "factor that is zero"),
        (LOOK_UP.replace("return result", "return round(result, 4)"), "Does it round"),
        (
            "return math.prod(tables[n][tuple(assignment[m] for m in [n] + parents[n])] for n in tables)",
            "first axis",
        ),
    ],
    "code-posterior": [
        (ENUMERATION.replace("total / sum(totals)", "total"), "not normalised"),
        (ENUMERATION.replace("at[n] == s", "True"), "evidence ignored"),
        (ENUMERATION.replace("evidence.items()", "evidence.items() if s"), "state 0"),
        (
            ENUMERATION.replace("[n])] for n in names", "[n])] for n in names if n not in evidence"),
            "observed",
        ),
        (ENUMERATION.replace("range(tables[n].shape[-1])", "(0, 1)"), "a wrong value"),
        (ENUMERATION.replace("+=", "="), "a wrong value"),
    ],
    "code-map-assignment": [
        (SLICES.replace(".sum(", ".max("), "should be summed out"),
        (SLICES.replace("evidence.items()", "[]"), "With evidence"),
        (SLICES.replace("(query +", "(sorted(query) +"), "order of the axes"),
        (SLICES.replace("np.unravel_index(np.argmax(table), table.shape)", "table.max()"), "wrong shape"),
        (SLICES.replace("[state]", "state"), "evidence"),
        (
            SLICES.split("rest")[0]
            + "return [np.einsum(joint, range(joint.ndim), [i]).argmax() for i in query]",
            "each variable alone",
        ),
    ],
    "code-cpt-learning": [
        (COUNTS.replace("alpha * states[-1]", "alpha"), "to each total once"),
        ("alpha = 0" + COUNTS, "prior count left out"),
        (
            COUNTS.replace(
                "counts.sum(axis=-1, keepdims=True) + alpha * states[-1]", "(counts + alpha).sum()"
            ),
            "grand",
        ),
        (COUNTS.replace("totals > 0", "True"), "dividing by zero"),
        ("states = tuple(data.max(axis=0) + 1)" + COUNTS, "numbers of states from the data"),
        (
            COUNTS.replace("np.add.at(counts, tuple(data.T), 1)", "counts[tuple(data.T)] += 1"),
            "a wrong value",
        ),
    ],
    "code-topological-order": [
        (DEPTH_FIRST.replace("[::-1]", ""), "children put before their parents"),
        (DEPTH_FIRST.replace("in nodes", "in [a for a, b in edges]"), "on no edge"),
        (DEPTH_FIRST.replace("node not in seen", "True"), "wrong shape"),
        (DEPTH_FIRST.replace("in nodes", "in nodes[:1]"), "wrong shape"),
        ("return sorted(nodes, key=lambda n: sum(b == n for a, b in edges))", "number of parents"),
        (
            """
            order = [n for n in nodes if all(b != n for a, b in edges)]
            for node in order:
                order.extend(b for a, b in edges if a == node and b not in order)
            return order
            """,
            "as soon as one of its parents",
        ),
    ],
}


def _network(parents, tables):
    network = pyagrum.BayesNet()
    for name, table in tables.items():
        network.add(name, table.shape[-1])
    for name, table in tables.items():
        for parent in parents[name]:
            network.addArc(parent, name)
        for row in np.ndindex(table.shape[:-1]):
            network.cpt(name)[dict(zip(parents[name], row, strict=True))] = table[row].tolist()
    return network


def _joint(parents, tables, assignment):
    network = _network(parents, tables)
    instantiation = network.completeInstantiation()
    instantiation.fromdict(assignment)
    return network.jointProbability(instantiation)


def _posterior(parents, tables, query, evidence):
    network = _network(parents, tables)
    inference = pyagrum.VariableElimination(network)
    inference.setEvidence(evidence)
    return inference.posterior(query).toarray()


def _most_probable(joint, query, evidence):
    def chance(states):
        at = evidence | dict(zip(query, states, strict=True))
        return round(joint[tuple(at.get(i, slice(None)) for i in range(joint.ndim))].sum(), 9)

    candidates = list(product(*(range(joint.shape[i]) for i in query)))
    best = max(map(chance, candidates))
    return {states for states in candidates if chance(states) == best}


def _learnt(data, states, alpha):
    counts = crosstab(*data.T, levels=[range(n) for n in states]).count + (alpha or 1e-13)
    return counts / counts.sum(axis=-1, keepdims=True)


LIBRARY = {
    "code-conditional-table": lambda joint: normalize(joint, "l1"),
    "code-bn-joint": _joint,
    "code-posterior": _posterior,
    "code-map-assignment": _most_probable,
    "code-cpt-learning": _learnt,
}
