"""Requests in Chinese, Simplified or Traditional, which is written without spaces and may spell its numbers out."""

import re

_SPELLINGS = {
    "from": "从 從 起点 起點",
    "to": "到 至 终点 終點",
    "closed": "闭合 閉合 封闭 封閉",
    "open": "开放 開放",
    "random": "随机 隨機 随机起点 隨機起點",
    "classic": "经典 經典",
    "coach": "教练 教練",
    "colours": "彩色 颜色 顏色",
    "distinct": "不同 本质不同 本質不同",
    "without": "去掉 除去 不含 挖掉 避开 避開 不走 不经过 不經過 障碍 障礙 障碍物 障礙物",
    "count": "计数 計數 多少",
    "puzzle": "谜题 謎題 闯关 闖關",
    "level": "关 關 关卡 關卡",
    "next": "下一",
    "today": "今天 今日",
    "yesterday": "昨天 昨日",
    "week": "本周 本週 这周 這週",
    "lastweek": "上周 上週",
    "queens": "皇后",
    "board": "棋盘 棋盤 大小",
    "tour": "骑士 騎士 周游 周遊 巡游 巡遊 出发 出發 开始 開始",
    "number": "第 个 個 种 種 条 條 号 號 编号 編號",
    "solution": "解",
    "sample": "示例 範例",
    "algorithm": "算法 演算法",
    "game": "游戏 遊戲 模式 问题 問題",
    "and": "和 与 與",
    "on": "在 上 的 有",
}
MEANINGS = {spelling: word for word, spellings in _SPELLINGS.items() for spelling in spellings.split()}

_DIGITS = {digit: value for value, digit in enumerate("零一二三四五六七八九")} | {"两": 2, "兩": 2}
_UNITS = {"十": 10, "百": 100, "千": 1000}
_NUMERAL = re.compile(f"(?!(?<=下)一)[{''.join(_DIGITS | _UNITS)}]+")  # the 一 in 下一 ("next") is not a number
# 行 always means row and 列 column, though Taiwan often swaps them, so that a request means the same for everyone.
_ORDINALS = re.compile(r"第\s*(\d+)\s*([行列])[\s,、的]*第?\s*(\d+)\s*([行列])")
_WORD = re.compile("|".join(sorted(MEANINGS, key=len, reverse=True)))


def spaced(text: str) -> str:
    """Puts spaces around known words and writes numbers in digits: 八皇后 becomes 8 皇后."""
    text = _NUMERAL.sub(lambda numeral: f" {_value(numeral[0])} ", text)
    text = _ORDINALS.sub(r" \2 \1 \4 \3 ", text)  # 第4行第5列, in the order of "row 4 col 5"
    return _WORD.sub(r" \g<0> ", re.sub("乘以?", " x ", text))


def _value(numeral: str) -> int:
    total = digits = 0
    for sign in numeral:
        if sign in _UNITS:
            total, digits = total + (digits or 1) * _UNITS[sign], 0
        else:
            digits = 10 * digits + _DIGITS[sign]
    return total + digits
