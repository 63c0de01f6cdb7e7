"""Class lists and downloads in each platform's own form. docs/hand-ins.md says where each form was found."""

import pytest

from showring.bots.hand_ins.downloads import read_download
from showring.bots.programs import load_program
from showring.classroom.accounts import account_for
from showring.classroom.roster import parse_roster
from showring_engine.errors import InputError
from tests.released.sample import command_json
from tests.services.bots.classroom import MAIN, bot, helpers, lay_out, zipped

CLASS_LISTS = {
    "Canvas's gradebook": (
        "Student,ID,SIS User ID,SIS Login ID,Section,Cup (31)\n,,,,,Manual Posting\n"
        '    Points Possible,,,,,10.00\n"Lee, Ann",71,s1,al,A,\n"Roe, Jo",72,,jr,A,\n'
        f'"Student, Test",99,,{"0f" * 20},A,\n',
        [("71", "Lee, Ann", "al", ""), ("72", "Roe, Jo", "jr", "")],
    ),
    "Canvas's gradebook, with names apart": (
        "LastName,FirstName,ID,SIS Login ID,Section\n    Points Possible,,,,\nLee,Ann,71,al,A\n"
        f"Student,Test,99,{'0f' * 20},A\n",
        [("71", "Ann Lee", "al", "")],
    ),
    "Canvas's groups": (
        "name,canvas_user_id,user_id,login_id,sections,group_name,canvas_group_id,group_id\n"
        '"Lee, Ann",71,s1,al,A,Owls,5,\n"Roe, Jo",72,s2,jr,A,,,\n',
        [("71", "Lee, Ann", "al", "Owls"), ("72", "Roe, Jo", "jr", "")],
    ),
    "Moodle's participants": (
        '"First name","Last name","Email address",Groups\nAnn,Lee,al@example.org,"Lab 1, Owls"\n',
        [("al@example.org", "Ann Lee", "", "")],
    ),
    "Moodle's worksheet": (
        'Identifier,"Full name","ID number",Group,Grade\n"Participant 7","Ann Lee",s1,Owls,\n'
        '"Participant 8","Jo Roe",,"Default group",\n'
        '"Participant 9","Bo Chen",s3,"Member of more than one group, so unable to make submissions.",\n'
        '"Participant 6","Cy Diaz",s4,"Not a member of any group, so unable to make submissions.",\n',
        [
            ("s1", "Ann Lee", "", "Owls"),
            ("Participant 8", "Jo Roe", "", ""),
            ("s3", "Bo Chen", "", ""),
            ("s4", "Cy Diaz", "", ""),
        ],
    ),
    "Brightspace": (
        "OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\n"
        "#071,#al,Lee,Ann,#\n#,#jr,Roe,Jo,#\n",
        [("071", "Ann Lee", "al", ""), ("jr", "Jo Roe", "jr", "")],
    ),
    "Blackboard": (
        "Last Name\tFirst Name\tUsername\tStudent ID\tLast Access\tAvailability\n"
        "Lee\tAnn\tal\ts1\t\tYes\nRoe\tJo\tjr\t\t\tYes\n",
        [("s1", "Ann Lee", "al", ""), ("jr", "Jo Roe", "jr", "")],
    ),
    "Gradescope": (
        "First Name,Last Name,SID,Email,Sections\nAnn,Lee,s1,al@example.org,\nJo,Roe,,jr@example.org,\n",
        [("s1", "Ann Lee", "", ""), ("jr@example.org", "Jo Roe", "", "")],
    ),
    "GitHub Classroom": (
        "identifier,github_username,github_id,name,group_name\n"
        "s1,al,5,Ann Lee,Owls\nJo Roe,jr,6,,\nBo Chen,,,,\n",
        [("s1", "Ann Lee", "al", "Owls"), ("Jo Roe", "Jo Roe", "jr", ""), ("Bo Chen", "Bo Chen", "", "")],
    ),
    "a list of one's own": ("id,name\n#1,Test Student\n", [("#1", "Test Student", "", "")]),
}


@pytest.mark.parametrize("kind", CLASS_LISTS)
def test_a_class_list_reads_as_it_comes(kind):
    text, expected = CLASS_LISTS[kind]
    people = parse_roster(text, "class.csv").people
    assert [(each.id, each.name, each.username, each.team) for each in people] == expected


def test_a_team_is_one_however_its_letters_are_encoded():
    text = "id,name,team\n1,Ann,Caf\u00e9\n2,Bo,cafe\u0301\n3,Cy,\uff23af\u00e9\n"
    assert {each.public_name for each in parse_roster(text, "class.csv").people} == {"Caf\u00e9"}


def read(tmp_path, files, roster=""):
    """By source, the ids of its people, and its code or else the start of its reason."""
    download = lay_out(tmp_path, {"all.zip": zipped(files)}) / "all.zip"
    people = parse_roster(roster, "class.csv", print) if roster else None
    return {
        each.source: (" ".join(each.roster_ids), code_of(each.bot) if each.bot else each.reason.split(";")[0])
        for each in account_for(read_download(download, is_class=bool(roster)), people)
    }


def code_of(folder):
    files = load_program(str(folder), in_class=True).files
    return {file.read_text() for file in files if file.name != "bot.toml"}


PEOPLE = "id,name,username,email\n71,Ann Lee,a_lee,al@example.org\n72,Bo Lee,b_lee,\n73,Jo Roe,jr,\n"
TEAMS = "id,name,username,team\n71,Ann Lee,al,Owls\n72,Bo Chen,bc,owls\n73,Jo Roe,jr,Red Kites\n"
UUID = "7c9e6679-7425-40de-944b-e07fc1f90ae7"
NO_FILE = "is text or a link, with no file"


def test_canvas_gives_back_names_after_many_uploads_and_shows_text_and_links(tmp_path):
    files = {f"leeann_71_500_main-{UUID}.py": MAIN, f"leeann_71_501_helpers-2-{UUID}.py": helpers()}
    files |= {"leebo_72_text.html": "", "roejo_LATE_73_link.html": ""}
    assert read(tmp_path, files, PEOPLE) == {
        f"leeann_71_500_main-{UUID}.py": ("71", {MAIN, helpers()}),
        "leebo_72_text.html": ("72", NO_FILE),
        "roejo_LATE_73_link.html": ("73", NO_FILE),
    }


def test_anonymous_hand_ins_play_but_are_nobodys(tmp_path):
    files = {"LATE_anon_x7Qa2_500_main.py": MAIN, "LATE_anon_x7Qa2_501_helpers.py": helpers()}
    files |= {"anon_x7qa2_502_bot.py": bot(1), "anon_Zt001_text.html": ""}
    assert read(tmp_path, files) == {
        "LATE_anon_x7Qa2_500_main.py": ("", {MAIN, helpers()}),
        "anon_x7qa2_502_bot.py": ("", {bot(1)}),
        "anon_Zt001_text.html": ("", NO_FILE),
    }
    assert set(read(tmp_path, files, PEOPLE).values()) == {("", "is marked anonymously")}


def test_blackboard_joins_an_attempts_files_and_keeps_its_receipt_out(tmp_path):
    ann, bo = "Cup_1_a_lee_attempt_2027-02-01-09-00-00", "Cup_1_b_lee_attempt_2027-02-01-09-00-00"
    again, jo = "Cup_1_b_lee_attempt_2027-02-01-21-00-00", "Cup_1_jr_attempt_2027-02-02-10-00-00"
    files = {f"{ann}_main.py": MAIN, f"{ann}_helpers.py": helpers(), f"{ann}_draft.py": bot(9)}
    files |= {f"{again}_b.py": bot(2), f"{bo}_bot.py": bot(1)}
    files |= {f"{each}.txt": "Name: somebody" for each in (ann, bo, again, jo)}
    assert read(tmp_path, files, PEOPLE) == {
        f"{ann}_main.py": ("71", {MAIN, helpers()}),
        f"{ann}_draft.py": ("71", f"is replaced by the later {ann}_main.py"),
        f"{bo}_bot.py": ("72", f"is replaced by the later {again}_b.py"),
        f"{again}_b.py": ("72", {bot(2)}),
        f"{jo}.txt": ("73", NO_FILE),
    }


@pytest.mark.parametrize("inside", ["/bot.py", " - bot.py"])
@pytest.mark.parametrize(
    ("early", "late"),
    [
        ("Mar 1, 2027 115 PM", "Mar 1, 2027 200 PM"),
        ("Mar 1, 2027 1230 AM", "Mar 1, 2027 905 AM"),
        ("Mar 9, 2027 1159 PM", "Apr 1, 2027 100 AM"),
    ],
)
def test_brightspace_takes_the_latest_by_the_time_in_its_name(tmp_path, inside, early, late):
    files = {f"73-9 - Ann Lee - {late}{inside}": bot(2), f"73-9 - Ann Lee - {early}{inside}": bot(1)}
    files |= {f"5-9 - jr Jo Roe - {early}{inside}": bot(3), "index.html": ""}
    found = read(tmp_path, files, PEOPLE).values()
    assert len(found) == 3
    assert {ids: code for ids, code in found if isinstance(code, set)} == {"71": {bot(2)}, "73": {bot(3)}}


UPLOADS = (
    "{name}_{id}_{id}00_{file}",
    "{name}_{id}_assignsubmission_file_{file}",
    "Cup_{id}_attempt_2027-02-01-09-00-{second}_{file}",
    "{id}-9 - {name} - Mar 1, 2027 9{second} AM - {file}",
)


@pytest.mark.parametrize("real", UPLOADS)
@pytest.mark.parametrize("lookalike", UPLOADS)
def test_a_files_own_name_never_makes_it_somebody_elses(tmp_path, real, lookalike):
    chosen = lookalike.format(name="Ann Lee", id=71, second=59, file="bot.py")
    files = {real.format(name="Ann Lee", id=71, second=10, file="bot.py"): bot(1)}
    files |= {real.format(name="Jo Roe", id=73, second=11, file=chosen): bot(2)}
    assert dict(read(tmp_path, files, PEOPLE).values()) == {"71": {bot(1)}, "73": {bot(2)}}


def gradescope(*submissions):
    files, listed = {}, "---\n"
    for number, authors in enumerate(submissions):
        files[f"assignment_5_export/submission_{number}/bot.py"] = bot(number)
        listed += f"submission_{number}:\n  :submitters:\n"
        listed += "".join(
            f"  - :name: {name}\n    :sid: {sid}\n    :email: {mail}\n" for name, sid, mail in authors
        )
        listed += (
            "  :created_at: 2027-02-01 09:00:00.000000000 Z\n  :results: !ruby/hash:Results\n    score: 0.0\n"
        )
    return files | {"assignment_5_export/submission_metadata.yml": listed}


def test_gradescope_says_whose_each_is_and_who_worked_together(tmp_path):
    files = gradescope([("A. Lee", "", "AL@example.org"), ("Jo Roe", "'073'", "")], [("Cy Diaz", "72", "")])
    assert read(tmp_path, files, PEOPLE) == {
        "submission_0": ("71 73", {bot(0)}),
        "submission_1": ("", "matches nobody on the roster, or two people"),
    }
    rivals = gradescope([("Ann Lee", "71", ""), ("Jo Roe", "73", "")])
    assert read(tmp_path, rivals, TEAMS) == {"submission_0": ("", "is by Ann Lee (71) and Jo Roe (73)")}


@pytest.mark.parametrize("listed", ["", "a: [", "a: {}", "[" * 5000])
def test_a_damaged_list_from_gradescope_is_named(tmp_path, listed):
    with pytest.raises(InputError, match=r"submission_metadata\.yml.* is damaged"):
        read(tmp_path, {"submission_1/bot.py": bot(), "submission_metadata.yml": listed}, PEOPLE)


@pytest.mark.parametrize(
    ("owls", "kites"),
    [
        ("Owls_73_assignsubmission_file/bot.py", "Red Kites_71_assignsubmission_file/bot.py"),
        ("owls_72_500_bot.py", "redkites_73_501_bot.py"),
        ("Cup_Owls_attempt_2027-02-01-09-00-00_bot.py", "Cup_Red Kites_attempt_2027-02-01-09-00-00_bot.py"),
        ("1-9 - Owls - Mar 1, 2027 115 PM/bot.py", "2-9 - Red Kites - Mar 1, 2027 115 PM/bot.py"),
        ("cup-owls/bot.py", "cup-red-kites/bot.py"),
        ("Bo Chen.py", "73.py"),
    ],
)
def test_a_teams_hand_in_is_every_members(tmp_path, owls, kites):
    found = read(tmp_path, {owls: bot(1), kites: bot(2)}, TEAMS)
    assert dict(found.values()) == {"71 72": {bot(1)}, "73": {bot(2)}}


@pytest.mark.parametrize(("second", "playing"), [(bot(1), 1), (bot(2), 0)])
def test_team_mates_hand_ins_of_one_time_count_only_if_they_are_the_same(tmp_path, second, playing):
    files = {"Owls-Ann Lee_71_assignsubmission_file_/bot.py": bot(1)}
    files |= {"Owls-Bo Chen_72_assignsubmission_file_/bot.py": second}
    found = read(tmp_path, files, TEAMS).values()
    assert [ids for ids, _ in found] == ["71 72"] * 2
    assert sum(isinstance(code, set) for _, code in found) == playing


def test_an_incomplete_row_costs_only_itself_and_its_hand_in_goes_to_nobody_else(tmp_path, capsys):
    lay_out(tmp_path, {"class.csv": "id,name\n1,Ann Lee\n,Bo Lee\n3,\n4,Jo Roe\n"})
    lay_out(tmp_path / "class", {"lee.py": bot(), "roe.py": bot(1)})
    quick = ("-omax_rounds=2", "--deals=1", "--move-time=60", "--startup-time=120", "--no-sandbox")
    report = command_json(
        "check-bot", "fetch", tmp_path / "class", f"--roster={tmp_path}/class.csv", *quick, status=1
    )
    assert [(line["source"], line["roster_id"], line["status"]) for line in report["bots"]] == [
        ("lee.py", "", "left-out"),
        ("roe.py", "4", "ok"),
        ("", "1", "missing"),
    ]
    told = capsys.readouterr().err
    assert "line 3: 'Bo Lee' has no id" in told
    assert "line 4: '3' has no name" in told
