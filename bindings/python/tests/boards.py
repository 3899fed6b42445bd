"""Boards with known answers, and plain rules to check the package by."""

TYPICAL = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2"  # 52 slides
HARD = "1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 0"  # 72
ENDLESS = "35 34 33 32 31 30/29 28 27 26 25 24/23 22 21 20 19 18/17 16 15 14 13 12/"
ENDLESS += "11 10 9 8 7 6/5 4 3 1 2 0"


def distances(rows, columns):
    """Breadth-first search from the goal, by flat cells."""
    goal = (*range(1, rows * columns), 0)
    found, queue = {goal: 0}, [goal]
    for cells in queue:
        gap = cells.index(0)
        for cell in range(len(cells)):
            if abs(cell // columns - gap // columns) + abs(cell % columns - gap % columns) == 1:
                after = list(cells)
                after[gap], after[cell] = after[cell], 0
                if tuple(after) not in found:
                    found[tuple(after)] = found[cells] + 1
                    queue.append(tuple(after))
    return found
