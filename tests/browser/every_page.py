"""Every page of the site, and the data that fills them."""

import json
import sys

# Routes that show no page of their own. Any other route must be among PAGES or ADMIN_PAGES.
NOT_PAGES = {
    "accounts:download",
    "accounts:sign_out",
    "admin:autocomplete",
    "admin:jsi18n",
    "admin:logout",
    "admin:view_on_site",
    "admin_sign_out",
    "groups:leave",
    "groups:play",
    "groups:race",
    "groups:remove",
    "groups:revise",
    "lexicon:export",
    "lexicon:manage",
    "mobiusxw.server.health.healthz",
    "offline:icon",
    "offline:manifest",
    "offline:worker",
    "play:practice_words",
    "play:preview",
    "play:standing",  # a part of the results dialog
    "puzzles:change",
    "puzzles:delete_draft",
    "puzzles:studio_words",
    "puzzles:open_list",
    "set_language",
}
GUEST_PAGES = [
    "/",
    "/sign-in/",
    "/sign-up/",
    "/signed-out/",
    "/password/reset/",
    "/password/reset/sent/",
    "/password/new/{reset}/",
    "/privacy/",
    "/games/",
    "/statistics/",
    "/groups/{group}/",
    "/offline/",
    "/api/docs",
    "/admin/login/",
]
PAGES = [
    "/daily/words/",
    "/daily/poems/{date}/",
    "/p/{made}/",
    "/p/{made}/made/",
    "/p/{made}/print/",
    "/p/{made}/model/",
    "/g/{code}/",
    "/daily/mini/",
    "/practice/?width=5&height=5&seed=1",
    "/open/",
    "/studio/",
    "/studio/?draft={sketch}",
    "/my-puzzles/",
    "/p/{brought}/",
    "/p/{brought}/print/",
    "/groups/",
    "/groups/{group}/",
    "/groups/{race}/",
    "/groups/{group}/manage/",
    "/groups/{group}/members/{member}/",
    "/groups/{group}/set/",
    "/groups/{group}/puzzles/{set}/",
    "/groups/{group}/puzzles/{set}/board/",
    "/groups/{group}/puzzles/{set}/grids/{member}/",
    "/make/",
    "/poems/",
    "/poems/choose/",
    "/notebook/",
    "/rankings/",
    "/daily/poems/{date}/ranking/",
    "/archive/",
    "/archive/poems/",
    "/games/",
    "/statistics/",
    "/statistics/poems/",
    "/statistics/poems/{poem}/",
    "/settings/",
    "/settings/email/",
    "/settings/delete/",
    "/password/",
    "/lists/",
    "/my-lists/",
    "/my-lists/new/",
    "/lists/{list}/",
    "/lists/{list}/upload/",
    "/lists/{list}/dropped/",
    "/lists/{list}/details/",
    "/lists/{list}/versions/{earlier}/",
    "/lists/{list}/entries/",
    "/lists/{list}/entries/APPLE/",
    "/lists/{draft}/preview/",
]
# Each model's own list, add, change, history and delete screens are found by `fill_site`.
ADMIN_PAGES = [
    "/admin/",
    "/admin/lexicon/",
    "/admin/password_change/",
    "/admin/password_change/done/",
    "/admin/accounts/user/{user}/password/",
    "/admin/lexicon/revision/{revision}/entries/{entry}/",
    "/admin/puzzles/daily/on/{date}/words/",
    "/admin/puzzles/owntheme/{theme}/trial/",
    "/admin/puzzles/puzzle/trial/{revision}/",
]
MODEL_SCREENS = ("changelist", "add", "change", "history", "delete")
USERNAME, PASSWORD = "curator", "a half-twisted band"
WORDS = b"Word,Clue\nApple,Cider fruit\nPlum,Prune to be\nLemon,Sour fruit\nR2D2,Droid\n"


def fill_site():
    """Run in the site's shell. Prints what the paths above need, and the models' screens."""
    from django.contrib import admin
    from django.contrib.auth.tokens import default_token_generator
    from django.test import RequestFactory
    from django.urls import reverse
    from django.utils import timezone
    from django.utils.http import urlsafe_base64_encode

    from accounts.models import Player, User
    from accounts.visitors import Visitor
    from lexicon.actions import uploading
    from lexicon.models import WordList
    from play.actions.games import start_game
    from play.actions.moves import MoveLog, Submission
    from play.groups.assignments import Terms, begin, set_puzzle
    from play.groups.members import create_group
    from play.notebook.models import MissedLine
    from play.rules.moves import Move
    from puzzles.models import ApiToken, Daily, OwnTheme, Report
    from puzzles.own.actions import read_file, store_document
    from tests.formats.files import RICH_IPUZ
    from tests.support.puzzles import OWN_THEME, offered_draft, stored_puzzle

    user = User.objects.create_superuser(USERNAME, password=PASSWORD)
    player = Player.objects.create(user=user, name="Ada")
    for daily in Daily.objects.filter(date=timezone.localdate()):
        game = start_game(player, daily.puzzle, "solo")
        cells = {
            tuple(cell): letter
            for slot in daily.puzzle.content["slots"]
            for cell, letter in zip(slot["cells"], slot["answer"], strict=True)
        }
        moves = (Move(id=str(cell), type="fill", cell=cell, value=v) for cell, v in cells.items())
        MoveLog().commit([Submission(game.pk, "p1", move) for move in moves])
    MissedLine.objects.create(player=player, line="床前明月光", due=timezone.localdate())
    made, theme = stored_puzzle(), OwnTheme.objects.create(**OWN_THEME)
    sketch = offered_draft(player)
    Report.objects.create(puzzle=made, slot_index=0, about="clue", comment="Too dull")
    ApiToken.objects.create(name="A program", digest="0")
    sent, draft = (
        uploading.start_upload(WordList(owner=user, name=name), WORDS, "fruit.csv")
        for name in ("Orchard", "Grove")
    )
    sent.refresh_from_db()
    uploading.confirm(sent)
    group = create_group(player, "Club", "friends")
    assignment = set_puzzle(group, Visitor(user, player), stored_puzzle(), Terms())
    slip = Move(id="slip", type="fill", cell=(0, 4), value="Z")
    MoveLog().commit([Submission(begin(assignment, group.members.get()).pk, "p1", slip)])

    request = RequestFactory().get("/")
    request.user = user
    screens = []
    for model, screen in admin.site._registry.items():
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        row = screen.get_queryset(request).order_by("-pk").first()
        screens.append(reverse(f"{name}_changelist"))
        screens += [reverse(f"{name}_add")] * screen.has_add_permission(request)
        kinds = ["change", "history"] + ["delete"] * screen.has_delete_permission(request, row)
        screens += [reverse(f"{name}_{kind}", args=[row.pk]) for kind in kinds if row]

    forgetful = User.objects.create_user("forgetful")
    token = default_token_generator.make_token(forgetful)
    values = {
        "date": str(timezone.localdate()),
        "made": made.pk,
        "sketch": sketch.pk,
        "brought": store_document(read_file(RICH_IPUZ), player).pk,
        "theme": theme.pk,
        "group": group.code,
        "race": create_group(player, "Sprint", "race").code,
        "member": group.members.get().pk,
        "set": assignment.pk,
        "code": start_game(player, made, "coop").code,
        "poem": player.poems.first().digest,
        "list": sent.word_list.slug,
        "draft": draft.word_list.slug,
        "revision": sent.pk,
        "earlier": sent.word_list.revisions.create(status="replaced").pk,
        "entry": sent.entries.first().pk,
        "user": user.pk,
        "reset": f"{urlsafe_base64_encode(str(forgetful.pk).encode())}/{token}",
    }
    json.dump({"values": values, "screens": screens}, sys.stdout)
