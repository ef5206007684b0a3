"""Discord's limits that SimCord does not check."""

import re

V2 = 1 << 15
MODAL = 9


def walk(components):
    for component in components or ():
        yield component
        yield from walk(component.get("components"))


def check_components(components):
    parts = list(walk(components))
    assert 0 < len(parts) <= 40
    assert sum(len(part.get("content", "")) for part in parts) <= 4000
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    assert len(ids) == len(set(ids)), ids
    assert all(len(id) <= 100 for id in ids), ids
    for part in parts:
        assert 0 < len(part.get("label", "x")) <= 80
        assert len(part.get("components", ())) <= 5
        options = part.get("options", ())
        assert len(options) <= 25 and len({option["value"] for option in options}) == len(options)
        assert all(len(option[key]) <= 100 for option in options for key in ("label", "value"))
        assert len(part.get("items", ())) <= 10 and len(part.get("placeholder", "")) <= 150
        # Discord refuses an emoji field that is not one emoji. Ours are all in labels, as text.
        assert not any(one.get("emoji") for one in (part, *options))
        assert all(0 < len(item["description"]) <= 1024 for item in part.get("items", ()))


def check_classic(body):
    assert len(body["components"]) <= 5 and len(body.get("content") or "") <= 2000
    assert all(len(embed["description"]) <= 4096 for embed in body.get("embeds", ()))
    if body["components"]:
        check_components(body["components"])


def check_form(modal):
    assert 0 < len(modal["title"]) <= 45 and len(modal["custom_id"]) <= 100, modal["custom_id"]
    assert 0 < len(modal["components"]) <= 5
    inputs = [label["component"] for label in modal["components"]]
    check_components([{key: one[key] for key in one if key != "label"} for one in inputs])
    for label, one in zip(modal["components"], inputs, strict=True):
        assert 0 < len(label["label"]) <= 45 and len(label.get("description") or "") <= 100
        assert not (label.get("description") or "").endswith("…"), label["description"]
        if "options" in one:
            chosen = sum(option["default"] for option in one["options"])
            assert chosen <= one["max_values"] <= len(one["options"])
            assert one["min_values"] or not one["required"]
        else:
            assert len(one.get("value", "")) <= one["max_length"] <= 4000


def check_command(command):
    assert 0 < len(command["description"]) <= 100, command["description"]
    assert len(command.get("options", ())) <= 25 and len(command.get("choices", ())) <= 25
    assert re.fullmatch(r"[-_a-z0-9]{1,32}", command["name"])
    for choice in command.get("choices", ()):
        assert 0 < len(choice["name"]) <= 100 and len(str(choice["value"])) <= 100, choice
    for option in command.get("options", ()):
        assert option["description"] != "…", f"{option['name']} is not described"
        check_command(option)


def characters(command):
    own = sum(len(str(command.get(key, ""))) for key in ("name", "description", "value"))
    return own + sum(map(characters, [*command.get("options", ()), *command.get("choices", ())]))


def check_request(request):
    body = request.json
    if request.method == "PUT" and request.path.endswith("/commands"):
        assert len(body) <= 100
        for command in body:
            check_command(command)
            assert characters(command) <= 8000, command["name"]
    elif isinstance(body, dict) and body.get("type") == MODAL:
        check_form(body["data"])
    elif isinstance(body, dict) and "components" in (body := body.get("data") or body):
        if body.get("flags", 0) & V2:
            check_components(body["components"])
            assert not (body.get("content") or body.get("embeds"))
        else:
            check_classic(body)
        assert len(body.get("attachments", ())) <= 10
        assert all(
            len(file.get("description") or "") <= 1024 for file in body.get("attachments", ())
        )
        is_post = request.method == "POST" and request.path.endswith("/messages")
        assert not is_post or body["nonce"]
        mentions = body["allowed_mentions"]
        assert mentions["parse"] == []
        first_line = (body.get("content") or "").partition("\n")[0]
        for user in mentions.get("users", ()):
            assert f"<@{user}>" in first_line and not first_line.startswith(("#", "-#")), first_line
        assert request.method == "POST" or not mentions.get("users"), "an edit never pings"
        assert len(str(body.get("nonce", ""))) <= 25
    elif isinstance(body, dict) and "choices" in body:
        choices = body["choices"]
        assert len(choices) <= 25
        assert all(0 < len(choice[key]) <= 100 for choice in choices for key in ("name", "value"))


def check_everything(env):
    """Every request that the bot made, and every file that it uploaded."""
    for request in env.http_requests:
        check_request(request)
    assert all(len(file) <= 10 * 2**20 for file in env.backend.cdn._blobs.values())
