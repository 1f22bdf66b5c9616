def labelled(widgets, label):
    return next(widget for widget in widgets if widget.label == label)


def test_another_encoding_shows_the_text_that_it_gives(open_page):
    page, _ = open_page("data", "Größe,b\n1.5,2.5\n3.5,4.5\n9.5,1.5\n".encode())
    assert any("It gives: Größe" in text.value for text in page.text)
    labelled(page.selectbox, "Encoding").set_value("cp1252").run()
    assert any("It gives: GrÃ¶ÃŸe" in text.value for text in page.text)


def test_skipped_rows_can_be_kept(open_page):
    page, workspace = open_page("data", b"shop,a,b\nx,1.5,2\ny,3.5,4\nz,9.5,1\nTotal,14.5,7\n")
    assert workspace.table.rows == 3
    labelled(page.toggle, "Keep the skipped rows").set_value(True).run()
    assert workspace.table.rows == 4
