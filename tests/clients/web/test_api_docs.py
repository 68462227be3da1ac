from playwright.sync_api import expect

from tests.clients.web.visitor import PHONE
from tests.support.apps import App
from tests.support.servers import Service
from tests.support.spec import spec
from tests.support.tables import Table


def unfold(visitor, operation):
    block = visitor.page.locator(f'.opblock[id$="-{operation}"]')
    block.locator(".opblock-summary-control").click(no_wait_after=True)
    return block


def execute(block):
    block.locator("button.execute").click(no_wait_after=True)
    return block.locator(".live-responses-table .response")


def run_examples(visitor, http, is_wanted):
    """The page makes a table or a player for those that need one. It sends the others as they are."""
    for path, methods in spec()["paths"].items():
        for method, operation in ((method, it) for method, it in methods.items() if is_wanted(it)):
            name, success = operation["operationId"], min(operation["responses"])
            if path.startswith("/v1/sessions/") or name == "start" or operation["x-who"] == ["user"]:
                expect(execute(unfold(visitor, name)).locator(".response-col_status")).to_have_text(success)
                assert visitor.page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], name
                unfold(visitor, name)
            else:
                names = {it["name"]: it["example"] for it in operation.get("parameters", ()) if it["in"] == "path"}
                body = operation.get("requestBody", {}).get("content", {}).get("application/json", {}).get("example")
                assert str(http.request(method, path.format(**names), json=body).status_code) == success, name


def test_all_but_the_apps_examples_work_as_they_stand_on_a_phone_with_nothing_from_another_host(visit, service):
    ada = visit(viewport=PHONE)
    ada.go()
    ada.follow("Build your own on the API")
    ada.sees("as they stand, except those under \u201capps\u201d", "body")
    ada.sees("The socket cannot be opened from this page.", "body")
    ada.sees("To reclaim a seat, give your own table and token.", "body")
    excepted = ("openSocket", "reclaimSeat")
    run_examples(ada, service.http, lambda it: it["tags"] != ["apps"] and it["operationId"] not in excepted)
    socket = unfold(ada, "openSocket")
    expect(socket).to_contain_text("SocketRequest")
    expect(socket.locator("button.execute")).to_be_hidden()
    ada.page.locator(".models button", has_text="Expand all").last.click()
    assert ada.page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_the_apps_examples_work_with_an_apps_key(visit):
    app = App()
    with Service("--apps", app.entry) as service, app.connect(service.url):
        ada = visit(service.url, viewport=PHONE)
        ada.page.goto(f"{ada.url}/docs")
        ada.page.locator(".opblock").first.wait_for()
        ada.page.evaluate("(key) => ui.preauthorizeApiKey('apiKey', key)", app.keys[0])
        run_examples(ada, app.http, lambda operation: operation["x-who"] == ["app"])


def test_a_table_of_ones_own_is_left_in_place(ada, service):
    table = Table(service.http)
    ada.page.goto(f"{ada.url}/docs")
    block = unfold(ada, "getSession")
    block.get_by_placeholder("id", exact=True).fill(table.id)
    expect(execute(block)).to_contain_text(table.opened["commitment"])
