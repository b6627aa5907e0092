"""A list in curses, whose highlight follows the arrows, a click and the wheel."""

import curses

FRUIT = ["apple", "banana", "cherry", "damson"]


def main(screen):
    curses.curs_set(0)
    curses.mousemask(curses.ALL_MOUSE_EVENTS)
    curses.mouseinterval(0)
    curses.init_pair(1, curses.COLOR_GREEN, curses.COLOR_BLACK)
    at = 0
    while True:
        screen.addstr(0, 0, "Fruit", curses.A_BOLD | curses.A_UNDERLINE | curses.color_pair(1))
        for row, name in enumerate(FRUIT):
            screen.addstr(row + 2, 2, name, curses.A_REVERSE if row == at else curses.A_NORMAL)
        key = screen.getch()
        if key == ord("\n"):
            return FRUIT[at]
        if key == curses.KEY_MOUSE:
            _, _, y, _, buttons = curses.getmouse()
            if buttons & (curses.BUTTON1_PRESSED | curses.BUTTON1_CLICKED):
                at = y - 2
            elif buttons & curses.BUTTON4_PRESSED:
                at -= 1
        at = (at + (key == curses.KEY_DOWN) - (key == curses.KEY_UP)) % len(FRUIT)


print("picked", curses.wrapper(main))
