import pytest

import puretree as pt

TABLES = {
    "cp1250": "pogoda;ciśnienie;wyjść\n" + "śnieg;0;nie\nsłońce;1;tak\n" * 9,
    "cp1251": "погода;давление;выйти\n" + "снег;0;нет\nсолнце;1;да\n" * 9,  # noqa: RUF001
    "cp1252": "météo;température;sortir\n" + "grêle;0;non\nensoleillé;1;oui\n" * 9,
    "gb18030": "天气;温度;出门\n" + "雨;0;否\n晴;1;是\n" * 9,
    "cp932": "天気;気温;出かける\n" + "あめ;0;いいえ\nはれ;1;はい\n" * 9,
}


@pytest.mark.parametrize("encoding", TABLES)
def test_a_guessed_encoding_is_named_and_remembered(read, rows, encoding):
    text = TABLES[encoding]
    with pytest.warns(pt.Note, match=f"is read as {encoding}") as notes:
        trained = read(text.encode(encoding))
    assert trained == read(text) == read(text.encode(encoding), encoding=encoding)
    assert (len(notes), trained.schema.encoding) == (1, encoding)
    short = "\n".join(text.splitlines()[:2])
    for content in short.encode(encoding), short.encode():
        assert rows(content, trained.schema) == [list(trained[0].features.values())]


@pytest.mark.filterwarnings("ignore:the file is not in UTF-8")
def test_a_short_later_file_is_read_in_an_encoding_that_has_the_levels(read, rows):
    schema = read("town,y\nTromsø,a\n").schema
    assert rows("town\nTromsø\n".encode("cp1252"), schema) == [["Tromsø"]]


def test_a_charset_in_a_cell_is_only_text(cells):
    cell = "<meta charset=windows-1252> café"
    assert cells(f"x,y\n{cell},a\n") == [[cell, "a"]]


def test_utf_16_without_its_mark(cells):
    assert cells("size,label\n1,a\n".encode("utf-16-le")) == [[1, "a"]]


@pytest.mark.parametrize("chunk", [8, 1000])
def test_a_bad_byte_after_the_utf_8_mark_has_its_line(refusal, monkeypatch, chunk):
    monkeypatch.setattr("puretree.reading.sources.decoding._CHUNK", chunk)
    message = refusal("x,y\né,a\nb,a\n".encode("utf-8-sig") + b"\xe9,b\nc,a\n")
    assert message.startswith("t1.csv, line 4: this is not")
    assert "--encoding" in message


def test_the_note_shows_words_as_they_were_read(read):
    with pytest.warns(pt.Note, match="which gives 'ciśnienie', 'wyjść', 'śnieg'"):
        read(TABLES["cp1250"].encode("cp1250"))


@pytest.mark.filterwarnings("ignore:the file is not in UTF-8")
@pytest.mark.parametrize("count", [3, 500])
@pytest.mark.parametrize(
    ("encoding", "name", "levels"),
    [
        ("cp1252", "band", "Under £10k,£10k to £20k,Over £20k"),
        ("cp1252", "Price £", "low,high"),
        ("cp1252", "año", "low,high"),
        ("cp1252", "größe", "low,high"),
        ("cp1252", "town", "Málaga,A Coruña,Madrid"),
        ("cp1252", "town", "Tromsø,Oslo,Bergen"),
        ("cp1252", "size", "½,big,1½"),
        ("cp1250", "město", "Plzeň,Brno,Třebíč"),
        ("cp1254", "şehir", "Aydın,Muğla,Balıkesir"),  # noqa: RUF001
    ],
)
def test_a_few_accented_words_among_many_digits(read, encoding, name, levels, count):
    levels = levels.split(",")
    lines = (f"{n * 37 % 900},{levels[n % len(levels)]},{n % 2}\n" for n in range(count))
    text = f"age,{name},label\n" + "".join(lines)
    assert read(text.encode(encoding)) == read(text)


@pytest.mark.filterwarnings("ignore:the file is not in UTF-8")
def test_pounds_are_a_currency(cells):
    assert cells("price,y\n£5,a\n£7.50,b\n".encode("cp1252")) == [[5, "a"], [7.5, "b"]]
