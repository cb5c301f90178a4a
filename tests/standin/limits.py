"""Discord's limits on messages, modals and autocomplete choices."""

from .wire import Json, Refusal, distinct, require, sized

FILE_BYTES = 10 * 1024 * 1024
ROW, BUTTON, MENU, TEXT_INPUT, LABEL = 1, 2, 3, 4, 18
MENUS = {MENU, 5, 6, 7, 8}
LINK_STYLE = 5


def check_message(content: str, embeds: list[Json], rows: list[Json], sizes: list[int]) -> None:
    if not (content.strip() or embeds or rows or sizes):
        raise Refusal(50006)
    sized("content", content, 2000)
    sized("embeds", embeds, 10)
    total = sum(map(_embed_length, embeds))
    require(total <= 6000, f"all embeds together must be at most 6000 in length, not {total}")
    _check_rows(rows)
    sized("files", sizes, 10)
    if any(size > FILE_BYTES for size in sizes):
        raise Refusal(40005)


def check_modal(modal: Json) -> None:
    sized("modal title", modal.get("title"), 45, 1)
    sized("modal custom_id", modal.get("custom_id"), 100, 1)
    sized("modal fields", modal.get("components"), 5, 1)
    for holder in modal["components"]:
        if holder["type"] == LABEL:
            sized("field label", holder.get("label"), 45, 1)
            sized("field description", holder.get("description"), 100)
        elif holder["type"] == ROW:
            sized("modal row", holder["components"], 1, 1)
            sized("field label", holder["components"][0].get("label"), 45, 1)
    fields = leaves(modal["components"])
    for field in fields:
        sized("custom_id", field.get("custom_id"), 100, 1)
        if field["type"] in MENUS:
            _check_menu(field)
        elif field["type"] == TEXT_INPUT:
            sized("field placeholder", field.get("placeholder"), 100)
            longest = field.get("max_length") or 4000
            require(longest <= 4000, "field max_length must be at most 4000")
            sized("field value", field.get("value"), longest)
    distinct("custom_id", [field["custom_id"] for field in fields])


def check_choices(choices: list[Json]) -> None:
    sized("choices", choices, 25)
    for choice in choices:
        sized("choice name", choice["name"], 100, 1)
        if isinstance(choice["value"], str):
            sized("choice value", choice["value"], 100)


def leaves(holders: list[Json]) -> list[Json]:
    """The buttons, menus and fields inside rows and labels."""
    found: list[Json] = []
    for holder in holders:
        found += [holder["component"]] if holder["type"] == LABEL else holder.get("components", [])
    return found


def _embed_length(embed: Json) -> int:
    fields = embed.get("fields") or []
    sized("embed fields", fields, 25)
    return (
        sized("embed title", embed.get("title"), 256)
        + sized("embed description", embed.get("description"), 4096)
        + sized("embed footer", (embed.get("footer") or {}).get("text"), 2048)
        + sized("embed author", (embed.get("author") or {}).get("name"), 256)
        + sum(sized("field name", field["name"], 256) for field in fields)
        + sum(sized("field value", field["value"], 1024) for field in fields)
    )


def _check_rows(rows: list[Json]) -> None:
    sized("rows", rows, 5)
    for row in rows:
        require(row["type"] == ROW, "the stand-in knows only action rows at the top level")
        sized("row", row["components"], 5, 1)
        for item in row["components"]:
            if item["type"] == BUTTON:
                sized("button label", item.get("label"), 80, 0 if item.get("emoji") else 1)
            else:
                require(item["type"] in MENUS, "a row holds only buttons or a menu")
                require(len(row["components"]) == 1, "a menu needs a row to itself")
                _check_menu(item)
            if item.get("style") == LINK_STYLE:
                sized("button url", item.get("url"), 512, 1)
            else:
                sized("custom_id", item.get("custom_id"), 100, 1)
    distinct("custom_id", [item["custom_id"] for item in leaves(rows) if "custom_id" in item])


def _check_menu(menu: Json) -> None:
    sized("menu placeholder", menu.get("placeholder"), 150)
    if menu["type"] != MENU:
        return
    count = sized("menu options", menu.get("options"), 25, 1)
    require(menu.get("max_values", 1) <= count, "max_values is above the number of options")
    for option in menu["options"]:
        sized("option label", option["label"], 100, 1)
        sized("option value", option["value"], 100, 1)
        sized("option description", option.get("description"), 100)
    distinct("option values", [option["value"] for option in menu["options"]])
