"""What a script written for 0.1.0 asks of the command line. Each scenario is a recording."""
import re
import ssl
import subprocess

from http_api import SYSTEMS, open_game, page_title, standing, verdict
from transcript import pick

DISPUTE = "dispute.battle"
SEVEN_DICE = ["--at", "volley", "--set", "rule.dice=7"]


def first_line(text):
    return text.partition("\n")[0]


def usage(program):
    def flags(text):
        return dict.fromkeys(re.findall(r"^  (?:-\w,)?(--[a-z-]+)", text, re.MULTILINE), True)

    program.run("version", "--version", keep=lambda text: re.sub(r"\d+", "N", text))
    overview = program.run("help", "--help", keep=flags)
    for command in ("serve demo replay report luck fairness generate whatif compare odds simulate "
                    "export import verify backup restore check repair").split():
        assert f"\n  {command} " in overview, f"the help does not list {command}"
        program.run(f"help of {command}", command, "--help", keep=flags)
    program.run("unknown command", "reply")
    program.run("unknown flag", "replay", DISPUTE, "--trun", "1")
    program.run("missing file", "replay", "nothing.battle")
    program.run("bad line", "replay", "-", stdin="game system=fife-and-drum\nside id=a\nfier\n")
    program.run("unknown action", "whatif", DISPUTE, "--at", "voley")


def battles(program):
    run = program.run
    run("replay", "replay", DISPUTE)
    run("replay sums", "replay", DISPUTE, "--sums")
    run("replay json", "replay", "missing-cell.battle", "--json")
    run("replay notation", "replay", "-", "--notation", stdin=program.read(DISPUTE).decode(),
        exact=True)
    for name, *flags in [("turn", "--turn", "1"), ("phase", "--turn", "2", "--phase", "movement"),
                         ("at", "--at", "charge")]:
        run(f"replay {name}", "replay", "fife-and-drum.battle", *flags, "--json", keep=standing)

    run("report", "report", DISPUTE, keep=page_title)
    run("report markdown", "report", DISPUTE, "--format", "markdown", keep=first_line)
    run("report csv", "report", DISPUTE, "--format", "csv", "--output", "events.csv")
    program.transcript.add("events.csv", {"body": first_line(program.read("events.csv").decode())})
    run("luck", "luck", DISPUTE)
    run("luck json", "luck", DISPUTE, "--json", keep=pick("verdict", "sides"))
    run("fairness", "fairness", DISPUTE, "missing-cell.battle")
    run("fairness json", "fairness", DISPUTE, "--json", keep=pick("games", "tests.faces"))

    # What is generated follows the rules of the day, so only its size is held.
    for system in SYSTEMS:
        battle = run(f"generate {system}", "generate", system, "--seed", "2", "--units", "4",
                     "--turns", "2", keep=lambda text: re.search("^game .*", text, re.M)[0])
        run(f"replay generated {system}", "replay", "-", "--json", stdin=battle,
            keep=pick("system", "generated", "turn"))


def disputes(program):
    run = program.run
    run("whatif", "whatif", DISPUTE, *SEVEN_DICE, "--output", "seven.battle")
    run("whatif notation", "whatif", DISPUTE, *SEVEN_DICE, "--output", "-", exact=True)
    run("whatif json", "whatif", DISPUTE, *SEVEN_DICE, "--json", keep=pick(
        "mattered", "certain", "verdict", "divergence", "units", "chain.kind",
        "state.units.figures"))
    run("whatif stopped", "whatif", DISPUTE, *SEVEN_DICE, "--stop", "--json", keep=verdict)
    run("whatif simulated", "whatif", DISPUTE, "--at", "a7", "--set", "rule.dice=9", "--set",
        "why=", "--simulate", "--seed", "5", "--json", keep=verdict)
    counted = re.sub("hit=[0-9,]*", "hit.count=5", program.read(DISPUTE).decode())
    run("whatif counted", "whatif", "-", *SEVEN_DICE, "--json", stdin=counted, keep=verdict)
    run("compare", "compare", DISPUTE, "seven.battle", "--turn", "1")
    run("compare json", "compare", DISPUTE, "seven.battle", "--json", keep=verdict)
    run("odds", "odds", DISPUTE, "--at", "test")
    odds = pick("exact", "outcomes.fraction", "outcomes.happened")
    run("odds set", "odds", DISPUTE, *SEVEN_DICE, "--json", keep=odds)
    run("odds next", "odds", DISPUTE, "--next", "fire unit=33rd target=1md class=C", "--json",
        keep=odds)
    run("simulate", "simulate", DISPUTE, *SEVEN_DICE, "--runs", "50", "--seed", "3")
    run("simulate json", "simulate", DISPUTE, "--runs", "50", "--threads", "1", "--json",
        keep=pick("runs", "seed", "from", "sides.figures.mean"))


def data_directories(program):
    run = program.run
    with program.serving("server", "serve", "club") as owner:
        game, main = open_game(owner, "game", DISPUTE)
        key = owner.unrecorded("/verifier-key")["key"]
        (program.directory / "receipt").write_text(owner.unrecorded(f"{main}/checkpoint")["note"])
        run("backup", "backup", "copy", "--data", "club")
    run("list", "export", "--data", "club")
    run("export", "export", game.split("/")[2], "game.adjutant", "--data", "club")
    run("verify", "verify", "game.adjutant")
    run("verify json", "verify", "game.adjutant", "--key", key, "--receipt", "receipt", "--json")
    run("verify no archive", "verify", DISPUTE)
    run("import", "import", "game.adjutant", "--data", "other-club")
    run("import twice", "import", "game.adjutant", "--data", "other-club")
    run("restore", "restore", "copy", "--data", "restored")
    run("restore over a club", "restore", "copy", "--data", "club")
    run("check", "check", "--data", "restored")
    run("repair", "repair", "--data", "restored")


def serving(program):
    subprocess.run("openssl req -x509 -newkey ed25519 -nodes -subj /CN=test -addext "
                   "subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem".split(),
                   cwd=program.directory, capture_output=True, check=True)
    tls = ssl.create_default_context(cafile=program.directory / "cert.pem")
    for command in ["serve", "demo"]:
        with program.serving(command, command, f"tls-{command}", "--host", "127.0.0.1",
                             "--tls-cert", "cert.pem", "--tls-key", "key.pem", tls=tls) as owner:
            owner.call(f"games of {command}", "GET /games", keep=lambda page: {
                game["title"]: game["generated"] for game in page["items"]})


SCENARIOS = [usage, battles, disputes, data_directories, serving]
