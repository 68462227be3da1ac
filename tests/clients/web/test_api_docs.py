def test_the_interactive_docs_make_a_call_with_nothing_from_another_host(ada):
    ada.go()
    ada.follow("Build your own on the API")
    operation = ada.page.locator(".opblock", has=ada.page.locator('[data-path="/v1/start"]'))
    operation.locator(".opblock-summary-control").click(no_wait_after=True)
    with ada.page.expect_response("**/v1/start") as answer:
        operation.get_by_role("button", name="Execute").click()
    assert answer.value.status == 200
    ada.sees(answer.value.json()["commitment"], ".live-responses-table")
