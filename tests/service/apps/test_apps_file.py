import tomllib

import pytest
from click.testing import CliRunner

from dicewright_service.cli import main
from dicewright_service.runtime.apps import Apps

KEY = "a-key-that-is-secret"
SECRET = "whsec_" + "c2VjcmV0" * 4
ENTRY = f'[apps.chat]\nkeys = ["{KEY}"]\n'


def run(*arguments, **env):
    return CliRunner().invoke(main, arguments, env=env)


def test_new_app_prints_entries_that_make_a_file_together():
    text = run("new-app", "chat", "--webhook-url", 'https://bot.example/d?k="1"').output + run("new-app", "web").output
    chat, web = Apps().read(text).values()
    assert (chat.name, chat.webhook_url, web.name, web.webhook_url) == (
        "chat",
        'https://bot.example/d?k="1"',
        "web",
        None,
    )
    assert len({*chat.keys, *web.keys, *chat.webhook_secrets, *web.webhook_secrets}) == 4
    assert list(tomllib.loads(text)["apps"]["chat"]) == ["keys", "webhook_url", "webhook_secrets"]
    assert chat.keys[0] not in repr(chat)


def test_new_app_gives_an_app_guests_only_if_asked():
    apps = Apps().read(run("new-app", "phones", "--guests").output + run("new-app", "chat").output)
    assert [app.guests for app in apps.values()] == [True, False]


@pytest.mark.parametrize("arguments", [["a.b"], ["é"], [""], ["chat", "--webhook-url", "bot.example"]])
def test_new_app_refuses_what_the_file_would(arguments):
    assert run("new-app", *arguments).exit_code == 2


@pytest.mark.parametrize("saved", [ENTRY.encode(), ENTRY.replace("\n", "\r\n").encode("utf-8-sig")])
def test_the_file_is_read_as_editors_save_it(saved, tmp_path):
    (path := tmp_path / "a=b.toml").write_bytes(saved)
    assert Apps().read(str(path)) == Apps().read(ENTRY) == Apps().read(f'apps.chat.keys = ["{KEY}"]')


def test_a_file_that_cannot_be_read_says_why(tmp_path):
    (tmp_path / "wide.toml").write_text(ENTRY, "utf-16")
    assert "not in UTF-8" in run("serve", "--apps", str(tmp_path / "wide.toml")).output
    assert "No such file" in run("serve", "--apps", str(tmp_path / "none.toml")).output


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (f"[apps.chat]\nkeys = [{KEY}]", "line 2"),
        (ENTRY.replace("apps", "app"), '"app"'),
        ("apps = [1]", "apps: "),
        (f'[apps]\nkeys = ["{KEY}"]', "apps.keys: must be a table"),
        (ENTRY.replace("chat", '"a b"'), '"a b"'),
        ("[apps.chat]\n", "apps.chat.keys"),
        (f'[apps.chat]\nkeys = "{KEY}"', "apps.chat.keys"),
        ('[apps.chat]\nkeys = ["secret"]', "apps.chat.keys"),
        (ENTRY + ENTRY.replace("chat", "web"), "apps.web.keys"),
        (ENTRY + "max_session = 5", 'the nearest is "max_sessions"'),
        (ENTRY + "max_sessions = true", "apps.chat.max_sessions"),
        (ENTRY + "max_boards = 0", "apps.chat.max_boards"),
        (ENTRY + "table_rate = 5", "apps.chat.table_rate"),
        (ENTRY + 'webhook_url = "https://bot.example"', "apps.chat.webhook_secrets"),
        (ENTRY + f'webhook_url = "ftp://{KEY}"\nwebhook_secrets = ["{SECRET}"]', "apps.chat.webhook_url"),
        (ENTRY + f'webhook_url = "http://x:99999"\nwebhook_secrets = ["{SECRET}"]', "apps.chat.webhook_url"),
        (ENTRY + f'webhook_secrets = ["whsec_{KEY}"]', "apps.chat.webhook_secrets"),
        (ENTRY + f'webhook_secrets = ["{SECRET[6:]}"]', "apps.chat.webhook_secrets"),
    ],
)
def test_a_wrong_file_stops_start_up_and_names_the_key(text, named):
    ended = run("serve", DICEWRIGHT_APPS=text)
    assert ended.exit_code == 2
    assert named in ended.output
    assert KEY not in ended.output
    assert SECRET[6:] not in ended.output


def test_flags_that_contradict_the_file_stop_start_up():
    assert "--apps-only needs --apps" in run("serve", "--apps-only").output
    assert "apps.chat.keys" in run("serve", "--apps", ENTRY, "--api-key", KEY).output
