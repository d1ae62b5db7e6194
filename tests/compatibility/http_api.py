"""What a program written for 0.1.0 asks of a server. Each scenario is one file of recorded/.

A shape is recorded whole once. After that, `keep` picks out what the exchange is about.
"""
import base64
import re
import time

from program import ARCHIVE, lines
from transcript import pick

SYSTEMS = ["fife-and-drum", "colonial-wars", "pony-wars", "washingtons-wars", "free-play"]
TEXT, CSV = "text/plain", "text/csv"
VOLLEY = {"do": "fire", "unit": "33rd", "target": "1md", "class": "C"}
SEVEN_DICE = {"at": "volley", "set": {"rule.dice": 7}}

UNITS = ["units.id", "units.figures", "units.casualties", "units.status", "units.counters"]
standing = pick("turn", "phase", "at", *UNITS)
ids = pick("items.id", "next")
change = pick("id", "head", "preview", "changed_count", "action.notation", "action.standing",
              "action.prompt.field", "changed.id", "changed.standing", "changed.flagged_by")
verdict = pick("mattered", "certain", "doubts.kind", "doubts.action", "bounds", "likelihood",
               "every_count_tried", "newly_owed", "no_longer_owed", "seed")


def prose(text):
    return {"prose": lines(text)}


def page_title(html):
    return re.search(r"<title>(.*?)</title>", html)[1]


def by_name(value):
    """Turns the lists of a catalogue into objects, so that it may gain entries."""
    if isinstance(value, dict):
        return {key: by_name(item) for key, item in value.items()}
    if isinstance(value, list) and value and all(isinstance(item, str) for item in value):
        return dict.fromkeys(value, True)
    for key in ("name", "id"):
        if isinstance(value, list) and all(isinstance(i, dict) and key in i for i in value):
            return {item[key]: by_name(item) for item in value}
    return value


def vocabulary(system):
    """The names that a program may send, with the kind of each and whether it must."""
    def kinds(fields):
        return {f["name"]: f["kind"] + (", required" if f["required"] else "") for f in fields}

    def verb(action):
        return {**kinds(action["facts"] + action["decisions"]),
                **{step["name"]: "dice" for step in action["steps"]},
                **{f"rule.{name}": kind for name, kind in kinds(action["calculations"]).items()},
                **{f"outcome.{name}": kind for name, kind in kinds(action["outcomes"]).items()}}

    return {"phases": system["phases"], "statuses": by_name(system["statuses"]),
            "types": by_name(system["unit_type"]["choices"]), "traits": kinds(system["traits"]),
            "options": {option["name"]: option.get("default") for option in system["options"]},
            "charts": by_name([chart["name"] for chart in system["charts"]]),
            "verbs": {action["name"]: verb(action) for action in system["actions"]
                      if not action["shared"] or system["id"] == "free-play"}}


def sample_of_description(system):
    """One entry of each list: enough to hold the shape of a description."""
    def only(key, name):
        return [item for item in system[key] if item.get("name", item.get("id")) == name]

    return by_name({**system, "rules": only("rules", "FD-11"), "actions": only("actions", "morale"),
                    "traits": only("traits", "formation"), "options": only("options", "melee-tie"),
                    "charts": only("charts", "morale-bands")})


def open_game(owner, name, battle):
    game = owner.call(name, "POST /games", owner.program.read(battle), TEXT, keep=pick("title"))
    path = "/games/" + owner.alias(game["id"], "game")
    return path, path + "/branches/main"


def server(program):
    with program.serving("server", "serve", "server") as owner:
        anyone = owner.with_token(None)
        anyone.call("health", "GET /health", keep=lambda body: {
            **body, "version": re.sub(r"\d+", "N", body["version"])})
        anyone.call("document", "GET /openapi.json", keep=lambda body: {
            "openapi": body["openapi"][0],
            "paths": {path: {method: operation.get("operationId") for method, operation
                             in item.items() if method != "parameters"}
                      for path, item in body["paths"].items()}})
        anyone.call("page", "GET /", root="", keep=page_title)
        anyone.call("verifier key", "GET /verifier-key")
        owner.call("addresses", "GET /addresses")
        owner.call("me", "GET /me")
        for name, root in [("metrics", "/api/v1"), ("metrics at the root", "")]:
            owner.call(name, "GET /metrics", root=root, keep=lambda text: dict(
                re.findall(r"^# TYPE (\w+) (\w+)", text, re.MULTILINE)))


def systems(program):
    with program.serving("server", "serve", "systems") as owner:
        anyone = owner.with_token(None)
        anyone.call("all", "GET /systems", keep=by_name)
        page = anyone.call("first page", "GET /systems?limit=1", keep=ids)
        anyone.call("second page", f"GET /systems?limit=1&after={page['next']}", keep=ids)
        anyone.call("description", "GET /systems/fife-and-drum", keep=sample_of_description)
        for system in SYSTEMS:
            anyone.call(f"{system} names", f"GET /systems/{system}", keep=vocabulary)
            _, main = open_game(owner, f"{system} game", f"{system}.battle")
            owner.call(f"{system} state", f"GET {main}/state", keep=pick(
                "turn", "last", "result", "owed.unit", "owed.do", "waiting.action", *UNITS))
            owner.call(f"{system} notation", f"GET {main}/export?format=battle", keep=lines)


def charts_and_forces(program):
    with program.serving("server", "serve", "charts") as owner:
        charts, forces = "/systems/fife-and-drum/charts", "/systems/fife-and-drum/forces"
        owner.call("list of cells", f"POST {charts}", program.read("charts-list.csv"), CSV)
        owner.call("grid", f"POST {charts}?chart=fire", program.read("fire-grid.csv"), CSV,
                   keep=pick("cells.row", "cells.column", "cells.value"))
        owner.call("cell", f"POST {charts}", {"cells": [
            {"chart": "morale", "row": "regulars", "column": "A", "value": 9, "made_up": True}]},
            keep=lambda body: [cell for cell in body["cells"] if cell["chart"] == "morale"])
        owner.call("charts", f"GET {charts}", keep=lambda body: body["cells"][:2])
        owner.call("charts as a sheet", f"GET {charts}?format=csv", keep=lines)

        game, _ = open_game(owner, "game", "dispute.battle")
        sheet = "name,type,figures\nQueen's Rangers,regulars,16\n"
        guards = "side id=british\nunit id=guards side=british type=grenadiers figures=12\n"
        for name, body, media, query in [
                ("sheet", program.read("order-of-battle.csv"), CSV, ""),
                ("one-side", sheet, CSV, "?side=british"),
                ("notation", guards, TEXT, ""),
                ("json-notation", {"notation": guards}, None, ""),
                ("json-sheet", {"csv": sheet, "side": "british"}, None, ""),
                ("from-game", {"game": game.split("/")[2], "branch": "main", "side": "american"},
                 None, "")]:
            owner.call(f"save {name}", f"PUT {forces}/{name}{query}", body, media)
        owner.call("saved", f"GET {forces}/notation")
        owner.call("delete", f"DELETE {forces}/json-sheet")
        owner.call("deleted", f"GET {forces}/json-sheet")
        page = owner.call("first page", f"GET {forces}?limit=2")
        owner.call("second page", f"GET {forces}?after={page['next']}", keep=pick("items.name"))

        game = owner.call("game from forces", "POST /games", {
            "system": "fife-and-drum", "forces": ["sheet"], "actions": [{"do": "turn"}]},
            keep=pick("sides"))
        main = f"/games/{owner.alias(game['id'], 'game')}/branches/main"
        owner.call("volley on the club's chart", f"POST {main}/actions?state=true", {
            "do": "fire", "unit": "1md", "target": "33rd", "class": "A", "hit": [1, 2, 6, 7, 8, 9]},
            keep=pick("action.standing", "action.cells", "state.charts"))
        for name, body, media, query in [
                ("saved forces", {"forces": ["notation"]}, None, ""),
                ("sheet", sheet, CSV, "?side=british"),
                ("json sheet", {"csv": sheet, "side": "american"}, None, "")]:
            owner.call(f"muster {name}", f"POST {main}/batch{query}", body, media, keep=change)


def games(program):
    with program.serving("server", "serve", "games") as owner:
        opening = {"system": "fife-and-drum", "title": "A made-up ridge", "generated": True,
                   "options": {"melee-tie": "defender"}, "actions": [{"do": "side", "id": "red"}]}
        for name in ["from json", "from json again"]:
            game = owner.call(name, "POST /games", opening, headers={"Idempotency-Key": "ridge"})
        owner.alias(game["id"], "ridge")
        owner.call("game", f"GET /games/{game['id']}")
        game = owner.call("from a scenario", "POST /games", {
            "system": "washingtons-wars", "scenario": "bunker-hill"}, keep=pick("title", "sides"))
        owner.alias(game["id"], "bunker hill")
        game, main = open_game(owner, "from notation", "shared-verbs.battle")
        page = owner.call("first page", "GET /games?limit=1")
        owner.call("second page", f"GET /games?after={page['next']}", keep=pick("items.title"))
        owner.call("search", "GET /games?q=ridge", keep=ids)

        owner.call("state", f"GET {main}/state")
        for query in ["turn=1", "turn=1&phase=fire", "at=volley", "at=a9", "as_of=20"]:
            owner.call(f"state {query}", f"GET {main}/state?{query}", keep=standing)
        owner.call("timeline", f"GET {main}/timeline", keep=pick(
            "items.id", "items.text", "items.results", "items.secret", "next"))
        page = owner.call("timeline page", f"GET {main}/timeline?limit=1")
        for query in [f"after={page['next']}&limit=2", "unit=ambush", "turn=2", "as_of=10"]:
            owner.call(f"timeline {query}", f"GET {main}/timeline?{query}", keep=ids)
        owner.call("action", f"GET {main}/actions/volley")
        owner.call("action as_of", f"GET {main}/actions/a3?as_of=10", keep=pick("notation"))
        owner.call("notation", f"GET {main}/export?format=battle", keep=lines)
        owner.call("notation as_of", f"GET {main}/export?format=battle&as_of=6", keep=lines)
        owner.call("effects", f"GET {main}/events", keep=lambda page: {
            effect["kind"]: effect for event in page["items"] for effect in event.get("effects", [])
        })
        owner.call("stream", f"GET {main}/stream")
        owner.call("stream after", f"GET {main}/stream?after=2", keep=pick("id", "data.position"))
        owner.call("stream resumed", f"GET {main}/stream", headers={"Last-Event-ID": "3"},
                   keep=pick("id", "data.position"))


def writing(program):
    with program.serving("server", "serve", "writing") as owner:
        game, main = open_game(owner, "game", "dispute.battle")

        def write(name, route, body=None, media=None, keep=change):
            """As a careful scribe does: a preview, then a guarded write, then a retry."""
            owner.call(f"{name} previewed", f"POST {main}{route}?preview=true", body, media,
                       keep=pick("preview", "head", "changed.id", "changed.before.standing"))
            guards = {"If-Match": f'"{owner.unrecorded(main)["head"]}"', "Idempotency-Key": name}
            request = f"POST {main}{route}?state=true", body, media, guards
            reply = owner.call(name, *request, keep=lambda reply: {
                **keep(reply), "state": pick(*UNITS[:2], "flagged", "disputed")(reply["state"])})
            owner.call(f"{name} retried", *request, keep=pick("id", "head"))
            return reply["id"]

        seven = {"set": {"rule.dice": 7}, "why": "Round down"}
        owner.call("preview", f"POST {main}/actions/volley/amend?preview=true", seven)
        write("amend", "/actions/volley/amend", seven)
        write("accept", "/actions/test/accept", {"why": "So they held"})
        owner.call("amend back", f"POST {main}/actions/volley/amend",
                   {"set": {"rule.dice": 8, "why": None}}, keep=change)
        write("keep", "/actions/test/keep", {"why": "We played on"})
        write("retract", "/actions/test/retract", {"why": "Wrong unit"})
        write("batch", "/batch", "turn\nphase name=fire\n", TEXT)
        owner.call("batch of json", f"POST {main}/batch", {"actions": [
            {"do": "unit", "id": "va", "side": "american", "type": "militia", "figures": 8}]},
            keep=change)
        owner.call("batch of notation", f"POST {main}/batch", {"notation": "waive unit=1md"},
                   keep=change)

        waiting = write("enter", "/actions", VOLLEY, keep=pick("id", "action.prompt"))
        write("answer", f"/actions/{waiting}/answers", {"hit": [1, 6, 7, 8, 9, 10, 10, 2]},
              keep=lambda reply: reply)
        waiting = owner.call("missing cell", f"POST {main}/actions", {
            "do": "fire", "unit": "va", "target": "33rd", "class": "A", "hit.count": 1,
            "hit.of": 2, "hit.on": [1, 2], "hit.by": "Ann"}, keep=pick("action.prompt"))
        owner.call("waiting", f"GET {main}/state", keep=pick("waiting", "owed", "warnings"))
        owner.call("cell", f"POST {main}/actions/{waiting['id']}/answers",
                   {waiting["action"]["prompt"]["field"]: 3},
                   keep=pick("action.throws", "action.cells", "action.standing"))
        owner.call("decision", f"POST {main}/actions", {
            "do": "initiative", "roll-british": [6], "roll-american": [3]},
            keep=pick("action.prompt", "action.warnings"))
        owner.call("outcome", f"POST {main}/actions", {**VOLLEY, "outcome.losses": 1},
                   keep=pick("action.outcomes", "action.fields"))
        secret = owner.call("secret", f"POST {main}/actions", {
            "do": "note", "text": "Mined", "secret": "umpire"}, keep=pick("action.secret"))
        write("reveal", f"/actions/{secret['id']}/reveal", keep=pick("action.secret"))

        owner.call("fork", f"POST {game}/branches", {"name": "other", "at": "volley"},
                   keep=pick("name"))
        write("dispute", "/actions/volley/dispute", {"claim": "29 figures is 7 dice"})
        head = owner.unrecorded(main)["head"]
        owner.call("decide", f"POST {main}/actions/volley/dispute",
                   {"what_if": "other", "decision": "It stands"}, keep=pick("action.dispute"))
        owner.call("second dispute", f"POST {main}/actions/a9/dispute", {"claim": "Too soon"},
                   keep=change)
        disputes = pick("items.id", "items.dispute", "next")
        page = owner.call("disputes", f"GET {main}/disputes?limit=1", keep=disputes)
        owner.call("disputes after", f"GET {main}/disputes?after={page['next']}", keep=disputes)
        owner.call("disputes as_of", f"GET {main}/disputes?as_of={head}", keep=disputes)

        owner.call("kinds of event", f"GET {main}/events", keep=lambda page: {
            event["kind"]: event for event in reversed(page["items"])})
        owner.call("order of events", f"GET {main}/events?after=13&limit=20",
                   keep=pick("items.position", "items.kind", "items.action", "next"))
        owner.call("trail", f"GET {main}/audit", keep=pick(
            "items.kind", "items.action", "items.text", "items.why", "items.undone", "next"))
        owner.call("reroll", f"POST {main}/actions/volley/amend",
                   {"set": {"hit": [5, 5, 4, 4, 8, 9, 7, 10]}}, keep=change)
        owner.call("trail of rerolls", f"GET {main}/audit?rerolls=true")
        for query in ["kind=undid", "unit=va", "person=owner&after=10&limit=2"]:
            owner.call(f"trail {query}", f"GET {main}/audit?{query}",
                       keep=pick("items.position", "items.action", "next"))
        owner.call("server dice", f"POST {main}/actions", {**VOLLEY, "source": "server"},
                   keep=pick("action.standing", "action.throws.sources"))


def review(program):
    with program.serving("server", "serve", "review") as owner:
        game, main = open_game(owner, "game", "dispute.battle")
        head = owner.unrecorded(main)["head"]
        owner.call("what-if", f"POST {main}/whatif?as_of={head}", SEVEN_DICE)
        nine = {"at": "volley", "set": {"rule.dice": 9}}
        for name, body in [("same fate", {"at": "test", "set": {"test": [9, 10]}}),
                           ("stopped", {**SEVEN_DICE, "stop": True}),
                           ("missing dice", nine),
                           ("simulated", {**nine, "simulate": True, "seed": 5})]:
            owner.call(f"what-if {name}", f"POST {main}/whatif", body, keep=verdict)

        fork = {"name": "seven", "title": "Seven dice", "from": "main", **SEVEN_DICE}
        guards = {"Idempotency-Key": "seven", "If-Match": f'"{head}"'}
        owner.call("fork", f"POST {game}/branches", fork, headers=guards)
        owner.call("fork retried", f"POST {game}/branches", fork, headers=guards, keep=pick("name"))
        for name, body in [("stopped", {**SEVEN_DICE, "stop": True}),
                           ("simulated", {**nine, "simulate": True, "seed": 5})]:
            owner.call(f"fork {name}", f"POST {game}/branches", body,
                       keep=pick("name", "title", "change", "head", "certain", "seed"))
        owner.call("branch", f"GET {game}/branches/seven")
        page = owner.call("branches", f"GET {game}/branches?limit=1")
        owner.call("branches after", f"GET {game}/branches?after={page['next']}",
                   keep=pick("items.name", "next"))
        owner.call("compare", f"GET {game}/compare?a=main&b=seven&turn=1",
                   keep=pick("a", "b", "mattered", "certain", "verdict", "units", "chain.kind"))

        owner.call("past odds", f"GET {main}/actions/test/odds?as_of={head}")
        owner.call("next odds", f"POST {main}/odds?as_of={head}", VOLLEY,
                   keep=pick("exact", "outcomes.fraction", "outcomes.units.figures"))
        started = owner.call("simulate", f"POST {main}/simulations?as_of={head}",
                             {**SEVEN_DICE, "runs": 50, "seed": 3}, keep=pick("id", "runs", "seed"))
        simulation = f"{game}/simulations/{started['id']}"
        while owner.unrecorded(simulation)["status"] == "running":
            time.sleep(0.02)
        owner.call("simulation", f"GET {simulation}")
        owner.call("cancel", f"DELETE {simulation}", keep=pick("id", "status"))

        owner.call("luck", f"GET {main}/luck?as_of={head}")
        owner.call("fairness", "GET /fairness")
        owner.call("report", f"GET {main}/report", keep=page_title)
        owner.call("report in markdown", f"GET {main}/report?format=markdown&as_of={head}",
                   keep=prose)
        owner.call("events as a sheet", f"GET {main}/export?format=csv", keep=lines)

        owner.call("archive", f"PATCH {game}/branches/seven", {"title": "7", "archived": True},
                   keep=pick("title", "archived"))
        owner.call("adopt", f"PATCH {game}/branches/seven", {"archived": False, "adopt": True})
        owner.call("game after adoption", f"GET {game}", keep=pick("line"))
        owner.call("events of the fork", f"GET {game}/branches/seven/events", keep=lambda page: [
            event for event in page["items"] if event["kind"] in ("forked", "adopted")])
        owner.call("trail of the fork", f"GET {game}/branches/seven/audit?kind=adopted")
        owner.call("write to the old line", f"POST {main}/actions", {"do": "turn"}, keep=change)


def proofs(program):
    def leaves(page):
        """A leaf's bytes hold its time and salt, so only their encoding is kept."""
        return {**page, "items": [
            {**leaf, **{name: bool(base64.b64decode(leaf[name], validate=True))
                        for name in ("bytes", "salt", "payload")}} for leaf in page["items"]]}

    with program.serving("server", "serve", "proofs") as owner:
        game, main = open_game(owner, "game", "dispute.battle")
        owner.call("checkpoint", f"GET {main}/checkpoint?size=5")
        owner.call("inclusion", f"GET {main}/proofs/inclusion?position=2&size=5", keep=lambda body:
                   {**body, "leaf": leaves({"items": [body["leaf"]]})["items"][0]})
        owner.call("consistency", f"GET {main}/proofs/consistency?from=3&to=5")
        owner.call("leaves", f"GET {main}/proofs/leaves?after=1&limit=1", keep=leaves)
        owner.call("dice", f"GET {game}/dice")
        owner.call("end", f"POST {main}/actions", {"do": "end", "winner": "british"}, keep=change)
        owner.call("dice after the end", f"GET {game}/dice")
        owner.call("resume", f"POST {main}/actions", {"do": "resume"}, keep=change)
        owner.call("no more server dice", f"POST {main}/actions", {**VOLLEY, "source": "server"})
        archive = owner.call("archive", f"GET {main}/export?format=archive", keep=bool)
        owner.call("import twice", "POST /games", archive, ARCHIVE)
    with program.serving("other server", "serve", "proofs-other") as owner:
        owner.call("import", "POST /games", archive, ARCHIVE)


def access(program):
    with program.serving("server", "serve", "access") as owner:
        game, main = open_game(owner, "game", "shared-verbs.battle")
        other, _ = open_game(owner, "other game", "dispute.battle")
        anyone = owner.with_token(None)

        def invite(name, /, **terms):
            made = owner.call(f"invite {name}", f"POST {game}/invitations", terms)
            owner.alias(made["id"], f"invitation of {name}")
            return made["id"], owner.alias(made["invite"], "code")

        def join(name, code):
            member = anyone.call(f"join {name}", "POST /join", {"invite": code, "name": name})
            owner.alias(member["id"], f"id of {name}")
            return member["id"], owner.with_token(owner.alias(member["token"], "token"))

        invitation, code = invite("Ann", role="player", side="british")
        anyone.call("preview", "POST /join/preview", {"invite": code})
        member, player = join("Ann", code)
        _, spectator = join("Sam", invite("Sam", role="spectator")[1])
        _, umpire = join("Uma", invite("Uma", role="umpire", name="Uma")[1])
        anyone.call("name taken", "POST /join", {"invite": code, "name": "Ann"})
        anyone.call("wrong code", "POST /join", {"invite": "wrong", "name": "Bob"})
        player.call("me", "GET /me")
        for things in ["invitations", "members"]:
            page = owner.call(things, f"GET {game}/{things}?limit=1", keep=lambda page: {
                **page, "items": [dict.fromkeys(item, True) for item in page["items"]],
                "next": bool(page["next"])})
            owner.call(f"{things} after", f"GET {game}/{things}?after={page['next']}",
                       keep=lambda page: len(page["items"]))

        umpire.call("hide", f"POST {main}/batch", "unit id=scouts side=american type=riflemen "
                    "figures=4 secret=american\nnote text=Later secret=umpire", TEXT, keep=change)
        head = owner.unrecorded(main)["head"]
        for who, person in [("player", player), ("spectator", spectator), ("umpire", umpire)]:
            person.call(f"{who} state", f"GET {main}/state", keep=pick("units.id", "units.secret"))
            person.call(f"{who} events", f"GET {main}/events?after={head - 1}",
                        keep=pick("items.kind", "items.audience", "items.author"))
            for name, request, body in [
                    ("own side", f"POST {main}/actions", {**VOLLEY, "hit.count": 0}),
                    ("other side", f"POST {main}/actions", {"do": "withdraw", "unit": "1md"}),
                    ("ruling", f"POST {main}/actions", {**VOLLEY, "rule.dice": 1, "hit": [9]}),
                    ("umpire's verb", f"POST {main}/actions", {"do": "side", "id": "french"}),
                    ("amend", f"POST {main}/actions/a1/amend", {"set": {"player": "Bea"}}),
                    ("retract", f"POST {main}/actions/a11/retract", {}),
                    ("dispute", f"POST {main}/actions/volley/dispute", {"claim": "Too far"}),
                    ("fork", f"POST {game}/branches", {"name": who}),
                    ("adopt", f"PATCH {game}/branches/main", {"adopt": True}),
                    ("invitations", f"GET {game}/invitations", None),
                    ("other game", f"GET {other}", None),
                    ("games", "GET /games", None)]:
                person.call(f"{who} {name}", request, body, keep=pick("action.author"))
        player.call("hidden unit", f"POST {main}/actions", {**VOLLEY, "target": "scouts"})

        owner.call("revoke invitation", f"DELETE {game}/invitations/{invitation}")
        anyone.call("revoked code", "POST /join/preview", {"invite": code})
        owner.call("revoke member", f"DELETE {game}/members/{member}")
        player.call("revoked token", "GET /me")
        anyone.call("no token", f"GET {game}")
    with program.serving("restarted server", "serve", "access") as owner:
        owner.with_token(spectator.token).call("token after a restart", "GET /me")


def errors(program):
    with program.serving("server", "serve", "errors") as owner:
        game, main = open_game(owner, "game", "dispute.battle")
        actions = f"POST {main}/actions"
        owner.call("key", actions, {"do": "turn"}, headers={"Idempotency-Key": "k"}, keep=change)
        for name, *request in [
                ("bad json", actions, '{"do": '),
                ("unknown parameter", f"GET {main}/state?trun=1"),
                ("bad parameter", f"GET {main}/timeline?limit=many"),
                ("unknown route", "GET /battles"),
                ("unknown game", "GET /games/nothing"),
                ("unknown branch", f"GET {game}/branches/mian"),
                ("unknown action", f"GET {main}/actions/a99"),
                ("unknown turn", f"GET {main}/state?turn=9"),
                ("unknown system", "GET /systems/fife-and-drom"),
                ("wrong method", f"PUT {main}/state"),
                ("key used", actions, {"do": "phase"}, None, {"Idempotency-Key": "k"}),
                ("moved on", actions, {"do": "turn"}, None, {"If-Match": '"1"'}),
                ("another site", actions, {"do": "turn"}, None, {"Sec-Fetch-Site": "cross-site"}),
                ("too long", actions, None, None, {"Content-Length": "70000"}),
                ("compressed", actions, "{}", None, {"Content-Encoding": "gzip"}),
                ("not waiting", f"POST {main}/actions/volley/answers", {"hit": [1]}),
                ("not flagged", f"POST {main}/actions/volley/keep", {}),
                ("branch taken", f"POST {game}/branches", {"name": "main"}),
                ("unknown verb", actions, {"do": "fier"}),
                ("unknown unit", actions, {"do": "morale", "unit": "1dm"}),
                ("unknown field", actions, {**VOLLEY, "clas": "C"}),
                ("impossible face", actions, {**VOLLEY, "hit": [11]}),
                ("skipped turn", actions, {"do": "turn", "number": 7}),
                ("bad line", f"POST {main}/batch", "turn\nmorale unit=1dm\n", TEXT),
                ("bad sheet", "POST /systems/fife-and-drum/charts", "chart,row,column,value\n"
                 "melee,regulars,C,#REF!\n", CSV)]:
            owner.call(name, *request)
        owner.call("nothing was stored", f"GET {main}/state", keep=pick("head", "last"))


SCENARIOS = [server, systems, charts_and_forces, games, writing, review, proofs, access, errors]
