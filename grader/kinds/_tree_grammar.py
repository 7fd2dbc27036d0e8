"""Building a decision tree from its words.

A node ends when each value of its feature has a branch. So neither brackets nor indentation are needed,
and a text that leaves a branch out is refused, never guessed at.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from grader.errors import Unreadable
from grader.kinds._tree_words import TreeToken, Vocabulary, is_two_way, meaning
from grader.notation import quoted
from grader.notation.limits import check_depth

Node: TypeAlias = Any
"""A class, or {"feature": name, "branches": {value: node}}."""
_Rule: TypeAlias = tuple[list[tuple[str, list[str]]], str]

_END = TreeToken("end", "")
_ONE_FEATURE = "Each node of a tree tests one feature, and every path starts with the root's."


def parse(text: str, vocabulary: Vocabulary) -> Node:
    """The tree that the text gives, in whichever style it is written."""
    tokens = vocabulary.tokens(text)
    roles = {token.role for token in tokens}
    styles: list[Callable[[_Parser], Node]] = [_Parser.rules]
    if "and" not in roles:
        styles.insert(0, _Parser.tree)
    attempts = [
        (_Parser(_unpunctuated(tokens), vocabulary, bare_is_true), style)
        for style in styles
        for bare_is_true in (False, True)
    ]
    if "?" in roles and "else" not in roles:
        attempts.append((_Parser(_from_ternary(tokens), vocabulary, bare_is_true=True), _Parser.tree))
    trees, failures = [], []
    for parser, style in attempts:
        try:
            trees.append(parser.whole(style))
        except Unreadable as cause:
            failures.append((style is styles[0], len(tokens) - len(parser.ahead), cause))
    if not trees:
        raise max(failures, key=lambda failure: failure[:2])[2]
    if any(tree != trees[0] for tree in trees):
        raise Unreadable("This can be read as two different trees. Name each branch by its value.")
    return trees[0]


def _unpunctuated(tokens: Sequence[TreeToken]) -> list[TreeToken]:
    kept: list[TreeToken] = []
    for token in tokens:
        if (
            token.role == "?"
            and kept
            and kept[-1].role == "word"
            and meaning(kept[-1].text, ("1", "0")) == "1"
        ):
            # "Is A true? yes: ..., no: ..." is a heading and its branches.
            del kept[-2 if len(kept) > 1 and kept[-2].role == "is" else -1 :]
        elif token.role not in ("?", ":", "is") or (
            token.role == "is" and kept and kept[-1].role == "feature"
        ):
            kept.append(token)
    return kept


def _from_ternary(tokens: Sequence[TreeToken]) -> list[TreeToken]:
    """A ? x : y, as in C."""
    return _unpunctuated([TreeToken({"?": "then", ":": "else"}.get(t.role, t.role), t.text) for t in tokens])


def _pruned(node: Node, known: dict[str, str]) -> Node:
    """Without tests whose outcome the path has settled."""
    if isinstance(node, str):
        return node
    feature, branches = node["feature"], node["branches"]
    if feature in known:
        return _pruned(branches[known[feature]], known)
    return _node(
        feature, {value: _pruned(tree, known | {feature: value}) for value, tree in branches.items()}
    )


def _node(feature: str, branches: dict[str, Node]) -> Node:
    return {"feature": feature, "branches": branches}


def _no_branch(feature: str, value: str) -> Unreadable:
    return Unreadable(
        f"No branch for {feature} = {value} was found where one is due. "
        "Give each node a branch for every value, and name each branch."
    )


class _Parser:
    def __init__(self, tokens: Sequence[TreeToken], vocabulary: Vocabulary, bare_is_true: bool) -> None:
        """With `bare_is_true`, "A: 0" says that a true A gives 0. Without, it starts the branch A = 0."""
        self.ahead = list(reversed(tokens))
        self._features, self._classes = vocabulary.features, vocabulary.classes
        self._bare_is_true = bare_is_true

    def whole(self, style: Callable[["_Parser"], Node]) -> Node:
        tree = style(self)
        if self.ahead:
            raise Unreadable(
                f"The tree is complete before {quoted(self._peek().text)}, but the text goes on."
            )
        return _pruned(tree, {})

    def _peek(self, skip: int = 0) -> TreeToken:
        return self.ahead[-1 - skip] if skip < len(self.ahead) else _END

    def _take(self, role: str) -> bool:
        found = self._peek().role == role
        if found:
            self.ahead.pop()
        return found

    def _subject(self, skip: int = 0) -> TreeToken:
        """What the coming test is about."""
        while self._peek(skip).role in ("if", "not"):
            skip += 1
        return self._peek(skip)

    def _tests(self, feature: str, skip: int = 0) -> bool:
        """Whether "[if] feature ..." or "if value" comes next."""
        subject = self._subject(skip)
        return subject == TreeToken("feature", feature) or (
            subject.role == "word" and self._peek(skip).role == "if"
        )

    def tree(self, depth: int = 0) -> Node:
        check_depth(depth)
        if self._subject().role != "feature":
            return self._leaf()
        feature = self._subject().text
        if self._peek().role == "feature" and self._tests(feature, skip=1):
            self.ahead.pop()
        values = self._features[feature]
        branches: dict[str, Node] = {}
        while missing := [value for value in values if value not in branches]:
            otherwise = self._take("else")
            chosen = missing if otherwise and not self._tests(feature) else self._test(feature, missing)
            repeated = [value for value in chosen if value in branches]
            if repeated and (not otherwise or repeated == chosen):
                raise Unreadable(f"One node has two branches for {feature} = {repeated[0]}.")
            self._take("then")
            branches = dict.fromkeys(chosen, self.tree(depth + 1)) | branches
        return _node(feature, {value: branches[value] for value in values})

    def _leaf(self) -> str:
        token = self._peek()
        if token.role != "word" or (label := meaning(token.text, self._classes)) is None:
            where = f"{quoted(token.text)} stands" if token.text else "The text ends"
            raise Unreadable(
                f"{where} where a class ({', '.join(self._classes)}) or a test of a feature is due. "
                "Write each branch as its value, then what it leads to."
            )
        self.ahead.pop()
        return label

    def _test(self, feature: str, missing: Sequence[str]) -> list[str]:
        """The values of `feature` that the next branch is for."""
        values = self._features[feature]
        self._take("if")
        negated = self._take("not")
        named = self._peek() == TreeToken("feature", feature) and self._take("feature")
        stated = self._take("is")
        if (
            named
            and not stated
            and is_two_way(values)
            and (self._bare_is_true or self._peek().role != "word")
        ):
            chosen = [meaning("true", values)]
        elif self._bare_is_true and not named and is_two_way(values):
            raise _no_branch(feature, missing[0])
        else:
            negated ^= self._take("not")
            chosen = [self._value(feature, missing)]
        while self._take("or"):
            if self._peek() == TreeToken("feature", feature) and self._take("feature"):
                self._take("is")
            if negated or self._subject().role != "word":
                raise Unreadable(_ONE_FEATURE)
            chosen.append(self._value(feature, missing))
        return [value for value in values if (value in chosen) != negated]

    def _value(self, feature: str, missing: Sequence[str]) -> str:
        token = self._peek()
        if token.role != "word" or (value := meaning(token.text, self._features[feature])) is None:
            raise _no_branch(feature, missing[0])
        self.ahead.pop()
        return value

    def rules(self) -> Node:
        """One rule for each path: "if A and not B then false"."""
        rules: list[_Rule] = []
        while self.ahead or not rules:
            if rules and self._take("else") and self._subject().role != "feature":
                raise Unreadable(f'{_ONE_FEATURE} Write a rule for each path, with no "else".')
            tests = []
            while (subject := self._subject()).role == "feature":
                tests.append((subject.text, self._test(subject.text, self._features[subject.text])))
                if len(tests) > len(self._features):
                    raise Unreadable(_ONE_FEATURE)
                _ = self._take("and") or self._take("then")
            rules.append((tests, self._leaf()))
        return self._joined(rules)

    def _joined(self, rules: Sequence[_Rule]) -> Node:
        if len(rules) == 1 and not rules[0][0]:
            return rules[0][1]
        first = {tests[0][0] if tests else "" for tests, _ in rules}
        if len(first) > 1 or "" in first:
            raise Unreadable(f"These rules are not the paths of one tree. {_ONE_FEATURE}")
        feature, branches = first.pop(), {}
        for value in self._features[feature]:
            if not (below := [(tests[1:], label) for tests, label in rules if value in tests[0][1]]):
                raise _no_branch(feature, value)
            branches[value] = self._joined(below)
        return _node(feature, branches)
