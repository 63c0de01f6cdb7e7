import pytest

from showring.classroom.roster import read_roster
from showring_engine.errors import InputError

CLEAN = "id,name,alias\n007,Zoë Núñez,fox\n12,Jörg Weiß,\n"


def people(tmp_path, text, encoding="utf-8"):
    (tmp_path / "roster.csv").write_bytes(text.encode(encoding))
    return [(each.id, each.name, each.public_name) for each in read_roster(tmp_path / "roster.csv").people]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace("12", "12.0"),
        CLEAN.replace(",", ";").replace("\n", "\r\n"),
        CLEAN.replace(",", "\t").replace("\n", "\r"),
        "sep=;\nGames, autumn;;\n;;\n\n" + CLEAN.replace(",", " ; ").replace("\n", "\n;;\n"),
        "Alias,Surname,FIRST NAME,Email,Student ID\nfox,Núñez,Zoë,z@x,007\n,Weiß,Jörg,,12",
        'Student,ID,Nickname\n    Points Possible,,\n"Zoë Núñez",007,fox\nJörg\u00a0Weiß,12\n',
    ],
)
def test_a_roster_reads_alike_however_it_was_saved(tmp_path, text, encoding):
    assert people(tmp_path, text, encoding) == [("007", "Zoë Núñez", "fox"), ("12", "Jörg Weiß", "Jörg Weiß")]


@pytest.mark.parametrize("name", ["犬", "Đỗ Thị", "Иван", "Zoë", "O\u2019Neil", "Łukasz", "Ali™", "É"])
def test_utf_8_is_never_taken_for_another_encoding(tmp_path, name):
    assert people(tmp_path, f"id,name\n1,{name}\n") == [("1", name, name)]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1250", "Łukasz Wójcik, Małgorzata Dąbrowska, Paweł Zieliński, Anna Król"),
        ("cp1250", "Jiří Dvořák, Tomáš Černý, Kateřina Procházková, Zdeněk Růžička"),
        ("cp1251", "Иван Петров, Мария Соколова, Алексей Кузнецов"),
        ("cp1252", "François Lefèvre, Chloé Béranger, João Gonçalves, Søren Åberg"),
        ("cp1252", "Zoë Hall, John Smith"),
        ("cp1252", "Anaïs Roy"),
        ("cp1253", "Γιώργος Παπαδόπουλος, Μαρία Νικολάου, Ελένη Δημητρίου"),
        ("cp1254", "Ayşe Yılmaz, Çağrı Öztürk, İbrahim Şahin, Gül Doğan"),  # noqa: RUF001
        ("cp1257", "Jānis Bērziņš, Līga Kalniņa, Māris Ozoliņš"),
        ("cp932", "佐藤 太郎, 鈴木 花子, 高橋 さくら"),
        ("gbk", "王小明, 李华, 张伟, 刘芳"),
        ("cp949", "김민준, 이서연, 박지훈"),
    ],
    ids=range(12),
)
def test_a_roster_in_any_code_page_of_windows_reads_right(tmp_path, encoding, names):
    rows = (f"{1000 + number},{name}\r\n" for number, name in enumerate(names.split(", ")))
    found = people(tmp_path, "id,name\r\n" + "".join(rows), encoding)
    assert [name for _, name, _ in found] == names.split(", ")


def test_namesakes_get_the_same_names_in_any_order(tmp_path):
    rows = ["2,Jo/Roe", "1,Jo/Roe", "3,Jo-Roe-2"]
    for order in (rows, rows[::-1]):
        found = {key: public for key, _, public in people(tmp_path, "\n".join(["id,name", *order]))}
        assert found == {"1": "Jo-Roe", "2": "Jo-Roe-3", "3": "Jo-Roe-2"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "needs a row of headings"),
        ("1,Ann\n", "needs a row of headings"),
        ("id,name\n", "no people"),
        ("id,name\n1,Ann\n\n1,Bo\n", "line 4: the id '1' is on line 2 too"),
        ("id,name\n,Ann\n", "line 2: 'Ann' has no id"),
        ("id,name\n1\n", "line 2: '1' has no name"),
        ("id,name\n1,Lee, Ann\n", "line 2: it has more cells"),
        ("id,name\n1.2E+11,Ann\n", "rounded by a spreadsheet"),
        ("id,name,alias\n1,Ann,1\n", "would be published"),
        ("id,name,alias\n1,Ann,fox\n2,Bo,Fox\n", "alias 'fox' is another"),
        ('id,name\n1,"Ann\n2,Bo\n', "quote"),
        ("id,name\n" + "".join(f"{n},a\n" for n in range(5001)), "limit of 5,000"),
    ],
    ids=range(12),
)
def test_a_fault_is_named(tmp_path, text, message):
    with pytest.raises(InputError, match=f"roster.csv: .*{message}"):
        people(tmp_path, text)
