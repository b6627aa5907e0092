"""Records real programs on a PTY, from local files alone. Usage: python3 record.py [name ...]"""

import fcntl, getpass, gzip, os, pty, re, select, signal, socket, struct, sys, tempfile, termios, time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).resolve().parent
REPO = HERE.parents[5]
MAX_BYTES = 48_000
MAX_SECONDS = 20
C_FILES = "for i in $(seq 40); do echo \"int f$i(int a) { int unused; return a + $i; }\" > f$i.c; done; "
CMAKE = C_FILES + "echo 'cmake_minimum_required(VERSION 3.10)\nproject(demo C)\nfile(GLOB s *.c)\nadd_library(demo ${s})' > CMakeLists.txt; "
TUTOR = "/usr/share/vim/vim*/tutor/tutor"
ZEROS = "(seq 300; head -c 20000 /dev/zero; seq 300) > disk; "

TUNING = {
    "make": C_FILES + "make CFLAGS=-Wall $(ls *.c | sed s/c$/o/)",
    "ninja": CMAKE + "cmake -G Ninja . && ninja",
    "git": "git init -q a; cd a; for i in $(seq 400); do seq $i > f$i; done; git add .; git commit -m Start; git gc; git clone --no-local . ../b; git --no-pager show --stat",
    "pytest": "echo 'import pytest\n@pytest.mark.parametrize(\"n\", range(2500))\ndef test_n(n): assert n % 500' > test_n.py; pytest",
    "unittest": "python3 -c 'import unittest\nclass T(unittest.TestCase): pass\nfor i in range(9000): setattr(T, f\"test_{i}\", lambda s: None)\nunittest.main()'",
    "npm": "for i in $(seq 30); do mkdir p$i; echo \"{\\\"name\\\":\\\"p$i\\\",\\\"version\\\":\\\"1.0.0\\\"}\" > p$i/package.json; done; echo {} > package.json; npm install --offline --no-audit --no-update-notifier ./p[0-9]*; npm ls --offline --no-update-notifier",
    "curl": "head -c 3000000 /dev/zero > f; curl -# -o g file://$PWD/f; curl -o g file://$PWD/f",
    "dd": "timeout -s INT 3 dd if=/dev/zero of=/dev/null bs=1 status=progress",
    "watch": "timeout --foreground 4 watch -t -n 0.1 'seq 20 | shuf'",
    "vim": f"head -200 {TUTOR} > f; vim -u NONE -i NONE -c 'for i in range(100) | redraw! | endfor' -c q f",
    "ink": "cd $REPO; node --input-type=module -e 'import {render,Text,Box} from \"ink\"; import {createElement as h} from \"react\"; const v=i=>h(Box,{borderStyle:\"round\"},h(Text,{color:\"green\"},\"⠋⠙⠹⠸\"[i%4]+\" Thinking\\nPress escape to stop\")); const a=render(v(0),{maxFps:500}); for(let i=0;i<150;i++){a.rerender(v(i)); await new Promise(r=>setTimeout(r,5))} a.unmount()'",
    "xxd": ZEROS + "xxd disk | head -400; xxd -p disk",
    "base64": ZEROS + "head -c 6000 /dev/urandom | base64; base64 disk",
    "sqlite3": "sqlite3 -box :memory: 'select value, value % 3 as rest, null as empty from generate_series(1, 300)' '.mode table' 'select 1 as one, hex(randomblob(8)) from generate_series(1, 200)'",
    "openssl": "openssl genpkey -algorithm RSA -pkeyopt rsa_keygen_bits:4096 -out /dev/null",
    "esbuild": "for f in $REPO/packages/rpc/src/*.ts; do $REPO/node_modules/.bin/esbuild --minify --loader=ts < $f; done",
    "numpy": "python3 -c 'import numpy as n; n.set_printoptions(threshold=99999); print(n.eye(50)); print(n.zeros((60, 20))); print([0] * 3000)'",
    "tutor": f"for l in ja ko ru el vi; do head -130 {TUTOR}.$l.utf-8; done",
    "languages": "python3 -c 'import gettext, os\nfor n in [\"German\", \"Japanese\", \"Arabic\", \"French\"]: print(\", \".join(gettext.translation(\"iso_639-2\", \"/usr/share/locale\", [l], fallback=True).gettext(n) for l in sorted(os.listdir(\"/usr/share/locale\"))))'",
    "cat-binary": "head -c 12000 /dev/urandom | cat",
}

HELD_OUT = {
    "cargo": "cargo init -q --vcs none --name demo; for i in $(seq 300); do echo \"#[test] fn t$i() {}\"; done >> src/main.rs; cargo test --offline; cargo test -q --offline",
    "cmake": CMAKE + "cmake . && cmake --build . && cmake --build . --target clean",
    "pip": "mkdir demo; for i in $(seq 100); do touch demo/m$i.py; done; echo 'from setuptools import setup; setup(name=\"demo\", packages=[\"demo\"])' > setup.py; pip install -v --no-index --no-build-isolation --disable-pip-version-check --target out .",
    "setuptools": "mkdir demo; for i in $(seq 100); do touch demo/m$i.py; done; echo 'from setuptools import setup; setup(name=\"demo\", packages=[\"demo\"])' > setup.py; python3 -W ignore setup.py install --root out --prefix ''",
    "prove": "mkdir t; for i in 1 2 3; do echo 'use Test::More tests => 400; ok(1) for 1..400' > t/$i.t; done; prove; prove -v",
    "node-test": "echo 'for (let i = 0; i < 3000; i++) require(\"node:test\")(`case ${i}`, () => {})' > a.test.js; node --test --test-reporter=dot a.test.js",
    "top": "top -d 0.05 -n 40 -u 54321",
    "less": f"head -300 {TUTOR}.de.utf-8 > f; less -c '+GgGgGgGgGgGgGgGgGgq' f",
    "zstd": "seq 3000000 > f; zstd -v -9 f; xz -v -1 f",
    "od": ZEROS + "od -v -An -tx1 disk | head -600",
    "hexdump": ZEROS + "hexdump -Cv disk",
    "objdump": C_FILES + "gcc -c f?.c; objdump -d *.o; readelf -a f1.o",
    "jq": "jq -n '[range(300) | {id: ., state: \"ready\", tags: []}]'",
    "tar": "seq 2000000 > f; tar -cf /dev/zero --checkpoint=.1 f; tar -cf a.tar --checkpoint=10 f",
    "column": "seq 3000 | column; seq 900 | paste - - - | column -t -o ' | '",
    "tutor-more": f"for l in zh_cn uk tr hu bg; do head -130 {TUTOR}.$l.utf-8; done",
    "countries": "python3 -c 'import gettext\nfor l in \"ar he hi th ka hy ta am\".split(): print(\" \".join(list(gettext.translation(\"iso_3166-1\", \"/usr/share/locale\", [l])._catalog.values())[1:120]))'",
}


def record(group, name, command):
    with tempfile.TemporaryDirectory() as cwd:
        env = {key: os.environ[key] for key in ("PATH", "HOME")}
        env.update(TERM="xterm-256color", LANG="C.UTF-8", REPO=str(REPO), GIT_CONFIG_GLOBAL="/dev/null", PIP_CONFIG_FILE="/dev/null")
        for role in ("AUTHOR", "COMMITTER"):
            env.update({f"GIT_{role}_NAME": "pstdio", f"GIT_{role}_EMAIL": "pstdio@example.com"})
        pid, master = pty.fork()
        if pid == 0:
            fcntl.ioctl(0, termios.TIOCSWINSZ, struct.pack("4H", 30, 100, 0, 0))
            os.chdir(cwd)
            os.execvpe("bash", ["bash", "-c", command], env)
        output, end = b"", time.time() + MAX_SECONDS
        try:
            while len(output) < MAX_BYTES and select.select([master], [], [], max(0, end - time.time()))[0]:
                output += os.read(master, 65536)
            os.killpg(pid, signal.SIGKILL)
        except OSError:
            pass  # The program has ended.
        os.waitpid(pid, 0)
        os.close(master)
    text = output[:MAX_BYTES].decode(errors="replace").replace(cwd, "project").replace(str(REPO), "repo")
    text = re.sub(rf"(?:{re.escape(str(Path.home()))}|/tmp|/usr)/[\w./+-]*", lambda path: Path(path[0]).name, text)
    text = re.sub(rf"\b(?:{re.escape(socket.gethostname())}|{getpass.getuser()})\b", "name", text)
    (HERE / group).mkdir(exist_ok=True)
    (HERE / group / f"{name}.gz").write_bytes(gzip.compress(text.encode(), mtime=0))
    print(group, name, len(text))


with ThreadPoolExecutor(6) as pool:
    groups = {"tuning": TUNING, "held-out": HELD_OUT}
    jobs = [(group, *job) for group in groups for job in groups[group].items() if job[0] in sys.argv or not sys.argv[1:]]
    list(pool.map(lambda job: record(*job), jobs))
