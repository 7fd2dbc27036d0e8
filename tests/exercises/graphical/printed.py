"""Graphs, tables and events, read back from a printed question."""

import re
from fractions import Fraction

import networkx
import numpy as np
import pyagrum

_NAME = r"\\text\{(?:\\.|[^{}])*\}|[A-Za-z](?:_\{\d+\})?|\d+"


def unwrapped(latex):
    return re.sub(r"\\text|_\{|[{}\\]", "", latex)


def names(latex):
    """The names in a formula, in order."""
    return list(map(unwrapped, re.findall(_NAME, re.sub(r"\\(mid|perp)|^[PN]\(", " ", latex))))


def in_maths(text):
    return [name for formula in re.findall(r"\$(.*?)\$", text) for name in names(formula)]


def prompt(variant, part):
    return variant.shown.text.parts[[p.name for p in variant.shown.parts].index(part)].prompt


def graph(variant):
    alt = re.search(r"!\[(.*?)\]\(", variant.question)[1].replace("\\", "")
    nodes, kind, edges = re.search(r"nodes (.*?)\. (Arrows|Edges): (.*?)\.", alt).groups()
    drawn = networkx.DiGraph() if kind == "Arrows" else networkx.Graph()
    drawn.add_nodes_from(nodes.split(", "))
    drawn.add_edges_from(re.findall(r"(\w+) (?:to|with) (\w+)", edges))
    return drawn


def shaded(variant):
    return set(re.findall(r"\w+", "".join(re.findall(r"Shaded: (.*?)\]\(", variant.question))))


def number(cell):
    return Fraction(re.sub(r"\\frac\{(\d+)\}\{(\d+)\}", r"\1/\2", cell))


def grid(table):
    return np.array([[float(number(cell)) for cell in row[1:]] for row in table[1:]])


def network(variant):
    """The printed tables as a pyAgrum network. A variable that is printed without a table gets any."""
    printed = pyagrum.BayesNet()
    tables = {names(table[0][0])[0]: table for table in variant.tables}
    states = {name: list(map(unwrapped, table[0][1:])) for name, table in tables.items()}
    for header, *rows in tables.values():
        for i, parent in enumerate(names(header[0])[1:]):
            states.setdefault(parent, list(dict.fromkeys(names(row[0])[i] for row in rows)))
    for name, labels in states.items():
        printed.add(pyagrum.LabelizedVariable(name, "", labels))
    for edge in graph(variant).edges:
        printed.addArc(*edge)
    printed.generateCPTs()
    for name, (header, *rows) in tables.items():
        for condition, *row in rows:
            assert sum(map(number, row)) == 1
            at = dict(zip(names(header[0])[1:], names(condition), strict=True))
            printed.cpt(name)[at] = [float(number(cell)) for cell in row]
    return printed


def assignment(latex):
    """States by variable, from a list such as "g_{1}, X = yes"."""
    items = [names(item) for item in latex.split(", ") if item.strip()]
    return {item[0] if len(item) == 2 else item[0][0].upper(): item[-1] for item in items}


def asked(text):
    """The two sides of the first P(… | …) in a text."""
    event, _, evidence = re.search(r"\$P\((.*?)\)\$", text)[1].partition(r"\mid")
    return event, assignment(evidence)


def posterior(bayes_net, name, evidence):
    inference = pyagrum.VariableElimination(bayes_net)
    inference.setEvidence({seen: evidence[seen] for seen in evidence if seen in bayes_net.names()})
    return inference.posterior(name)


def chance(bayes_net, text):
    event, evidence = asked(text)
    ((name, state),) = assignment(event).items()
    return posterior(bayes_net, name, evidence)[{name: state}]
