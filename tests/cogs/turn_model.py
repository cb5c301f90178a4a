"""Turns as docs/commands.md tells them, written to be obviously right. It knows only names."""

from dataclasses import dataclass, field

MAIN = {"attack", "reload", "interact"}
MOVES = {"walk", "run"}


@dataclass
class Piece:
    name: str
    owner: int
    side: str
    group: str
    kind: str  # cowboy, pc or ai
    done: list = field(default_factory=list)
    down: bool = False

    def has_main(self):
        return not (MAIN & set(self.done) or (self.kind == "pc" and "run" in self.done))

    def has_acted(self):
        return any(action != "aim" or self.kind == "ai" for action in self.done)

    def can(self, action):
        if action in MAIN:
            return self.has_main()
        if self.kind == "ai":
            if action in MOVES:
                return not MOVES & set(self.done)
            return action not in self.done and self.has_main()
        if {"walk", "run", "aim"} & set(self.done):
            return False
        return {"walk": True, "run": self.has_main(), "aim": "attack" not in self.done}[action]

    def takes_unnamed(self, action):
        return self.can(action) and (self.kind != "ai" or self.has_main())

    def has_anything_left(self):
        actions = ["attack"] if self.kind == "cowboy" else ["attack", "walk", "aim", "run"]
        return any(map(self.takes_unnamed, actions))


class Turns:
    """`stages` lists, in order, the groups that may act in any order among themselves."""

    def __init__(self, pieces, stages):
        self.pieces, self.stages = pieces, stages
        self.round, self.at, self.group = 1, 0, stages[0][0]
        self.ended, self.last = set(), None

    def standing(self, groups):
        return [f for g in groups for f in self.pieces if f.group == g and not f.down]

    def still_in(self, groups):
        return self.standing([group for group in groups if group not in self.ended])

    def marker(self):
        members = self.standing([self.group])
        members = [f for f in members if f is self.last] + [
            f for f in members if f is not self.last
        ]
        return next(iter([f for f in members if f.has_anything_left()] or members), None)

    def this_stage(self):
        stage = self.stages[self.at]
        start = stage.index(self.group)
        pieces = self.still_in(stage[start:] + stage[:start])
        return sorted(pieces, key=lambda f: f is not self.marker())

    def next_stage(self):
        """The index of the next stage in which somebody stands, and whether it starts a round."""
        for at in range(self.at + 1, len(self.stages)):
            if self.still_in(self.stages[at]):
                return at, False
        return next(at for at, stage in enumerate(self.stages) if self.standing(stage)), True

    def could_pass_to(self):
        if not all(f.has_acted() for f in self.this_stage()):
            return []
        at, new_round = self.next_stage()
        return self.standing(self.stages[at]) if new_round else self.still_in(self.stages[at])

    def unnamed(self, action, fits):
        """Who does it: None if nobody who is due does, and "slip" if it must be refused."""
        for piece in filter(fits, self.this_stage()):
            if piece.takes_unnamed(action):
                return piece
            if piece.has_main():
                return "slip"
        return next(filter(fits, self.could_pass_to()), None)

    def do(self, piece, action):
        """Gives the names of those passed over."""
        passed_over = []
        if piece not in self.this_stage():
            assert piece in self.could_pass_to(), f"{piece.name} is not due"
            passed_over = self._leave_stage()
        assert piece.can(action), f"{piece.name} has no {action} left after {piece.done}"
        piece.done.append(action)
        self.group, self.last = piece.group, piece
        return passed_over

    def end_turn(self):
        passed_over = [f.name for f in self.standing([self.group]) if f.has_main()]
        self.ended.add(self.group)
        self.last = None
        if waiting := [f for f in self.this_stage() if f.has_main()]:
            self.group = waiting[0].group
        else:
            self._leave_stage()
        return passed_over

    def _leave_stage(self):
        passed_over = [f.name for f in self.still_in(self.stages[self.at]) if f.has_main()]
        self.at, new_round = self.next_stage()
        self.ended = {group for stage in self.stages[: self.at] for group in stage}
        if new_round:
            self.round += 1
            for piece in self.pieces:
                piece.done = []
        self.group, self.last = self.standing(self.stages[self.at])[0].group, None
        return passed_over
