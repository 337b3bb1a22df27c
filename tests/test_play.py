"""The full-screen game, through a pseudo-terminal."""

import fcntl
import os
import select
import signal
import struct
import subprocess
import termios
import time

import pyte
import pytest

UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"


class Terminal:
    def __init__(self, arguments, **environment):
        self.master, self.slave = os.openpty()
        fcntl.ioctl(self.slave, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 80, 0, 0))
        self.modes = termios.tcgetattr(self.slave)
        self.screen, self.raw = pyte.Screen(80, 24), b""
        self.stream = pyte.ByteStream(self.screen)
        self.process = subprocess.Popen(
            arguments, stdin=self.slave, stdout=self.slave, start_new_session=True, env={"TERM": "xterm", **environment}
        )

    def read(self):
        assert select.select([self.master], [], [], 30)[0], "\n".join(self.screen.display)
        chunk = os.read(self.master, 65536)
        self.raw += chunk
        self.stream.feed(chunk)

    def press(self, keys, until):
        os.write(self.master, keys.encode())
        while until not in "\n".join(self.screen.display):
            self.read()

    def assert_restored(self, status=0):
        while b"\x1b[?25h\x1b[?1049l" not in self.raw:
            self.read()
        assert self.process.wait(30) == status
        assert termios.tcgetattr(self.slave) == self.modes


@pytest.fixture
def play(command, tmp_path):
    (tmp_path / "b").write_text(".##\n...\n#.#\n")
    return [command, "geography", "play", tmp_path / "b"]


def test_a_mistake_is_punished_reviewed_and_undone(play):
    terminal = Terminal(play)
    terminal.press("", until="Put the token down")
    terminal.press("h", until="Winning: 2,3  3,2")
    assert terminal.screen.display[2].strip() == ". . W"
    terminal.press(DOWN + RIGHT + "\r", until="Move 1: the placer went to 2,2")
    terminal.press("u", until="undone")
    terminal.press(RIGHT + "\r", until="The computer went to 2,2")
    terminal.press(UP, until="Not there")
    terminal.press(DOWN, until="you win")
    terminal.press("q", until="")
    terminal.assert_restored()
    assert b"38;5;214" in terminal.raw


def test_the_computer_wins_a_won_position_without_colour(play):
    terminal = Terminal([*play, "--as", "mover"], NO_COLOR="1")
    terminal.press("", until="Your move")
    terminal.press(LEFT + UP, until="it wins")
    terminal.press("\x03", until="")
    terminal.assert_restored(status=3)
    assert b"38;5" not in terminal.raw


@pytest.mark.parametrize(("stop", "status"), [(signal.SIGTERM, 0), (signal.SIGINT, 3)])
def test_the_view_scrolls_and_a_signal_restores_the_terminal(command, stop, status):
    terminal = Terminal([command, "geography", "play", "--size", "200", "--blocked", "0"])
    terminal.press("", until="Put the token down")
    terminal.press(DOWN * 40 + RIGHT * 60 + "\r", until="Your move")
    assert sum(line.count("@") for line in terminal.screen.display[1:19]) == 1
    terminal.process.send_signal(stop)
    terminal.assert_restored(status)


def test_a_second_ctrl_c_restores_the_terminal_too(play):
    terminal = Terminal(play)
    terminal.press("", until="Put the token down")
    for _ in range(2):
        terminal.process.send_signal(signal.SIGINT)
        time.sleep(0.02)
    terminal.assert_restored(status=3)


def test_a_key_shows_the_pairing_and_hides_it(play):
    terminal = Terminal([*play, "--as", "mover"])
    terminal.press("", until="Your move")
    terminal.press("p", until="to its partner")
    assert "answering each of your moves with its partner" in "\n".join(terminal.screen.display)
    board = [line.split() for line in terminal.screen.display[1:4]]
    assert ["".join(row) for row in board] in (["v##", "^v@", "#^#"], ["v##", "^><", "#@#"])
    terminal.press("p", until="W winning move")
    assert terminal.screen.display[1].strip() == ". # #"
    terminal.press("p", until="to its partner")
    terminal.press("h", until="W winning move")
    terminal.press("q", until="")
    terminal.assert_restored()
