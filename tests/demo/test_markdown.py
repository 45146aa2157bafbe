import pytest

from bot.demo import markdown


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("**步数：**12\n*a* __b__ ~~c~~", "<strong>步数：</strong>12<br>\n<em>a</em> <u>b</u> <s>c</s>"),
        ("a\n-# small", "a<br>\n<small>small</small>"),
        (r"\*x\* \<t:0:R\> \@everyone **a\*\*b**", "*x* &lt;t:0:R&gt; @everyone <strong>a**b</strong>"),
        ("`**<@101>**` <@101>", '<code>**&lt;@101&gt;**</code> <span class="mention">@Ann</span>'),
        ("**<img src=x>** &amp;", "<strong>&lt;img src=x&gt;</strong> &amp;amp;"),
        ("[a](javascript:b)", "[a](javascript:b)"),
        (
            '`/a "<b>`',
            '<button type="button" class="example" data-line="/a &quot;&lt;b&gt;">/a &quot;&lt;b&gt;</button>',
        ),
    ],
)
def test_discords_marks_are_drawn_and_html_stays_text(text, html):
    assert markdown.inline(text) == html


def test_blocks():
    assert markdown.block("```\n<b>\n```\n- a") == "<pre><code>&lt;b&gt;\n</code></pre>\n<ul>\n<li>a</li>\n</ul>\n"
