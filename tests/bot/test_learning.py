async def test_watching_four_queens(chat):
    film = await chat.type("/watch queens 4")
    assert film.image.n_frames == 13 and "in 12 steps" in film.text and "× marks a square under attack" in film.text
    step = await chat.press(film, "Step through", "Forward", "Forward")
    assert "Rank 3 has no safe square, so take back c2" in step.text and step.queens == {"a1", "c2"}
    step = await chat.press(step, "Back")
    assert "Place c2" in step.text
    last = await chat.press(step, "Last")
    assert "that is a solution" in last.text and last.queens == {"b1", "d2", "a3", "c4"}
    assert (await chat.press(last, "Animate")).image.format == "GIF"


async def test_watching_tours(chat):
    film = await chat.type("/watch tour 5 a1")
    assert "dfs" in film.text and film.image.n_frames == 1 + 41 + 16
    assert "that is a tour" in (await chat.press(film, "Step through", "Last")).text
    assert "onward moves" in (await chat.type("/watch tour 8 warnsdorff")).text
    assert (await chat.type("/watch tour 4")).text.startswith("No tour")


async def test_a_long_search_says_what_is_left_out(chat):
    film = await chat.type("/watch tour 6 a1")
    assert f"Another {5422 + 5386 - 120:,} are left out" in film.text
    assert "Step 120 of 10,808" in (await chat.press(film, "Step through", "Last")).text
