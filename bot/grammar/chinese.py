"""Requests in Chinese, Simplified or Traditional, which is written without spaces and may spell its numbers out."""

import re

_SPELLINGS = {
    "from": "从 從 由 起点 起點 起始位置 起始点 起始點",
    "to": "到 至 终点 終點 走到 跳到 到达 到達 回到",
    "closed": "闭合 閉合 封闭 封閉 闭环 閉環 回路 迴路 回到起点 回到起點 返回起点 返回起點 回到原点 回到原點",
    "open": "开放 開放",
    "random": "随机 隨機 随机起点 隨機起點 任意 任意起点 任意起點 任何 随便 隨便",
    "dfs": "深度优先 深度優先 回溯 回溯法",
    "recursive": "递归 遞迴 遞歸",
    "classic": "经典 經典",
    "coach": "教练 教練",
    "colours": "彩色 颜色 顏色",
    "easy": "简单 簡單 容易",
    "medium": "中等",
    "hard": "困难 困難 难 難",
    "difficulty": "难度 難度",
    "distinct": "不同 本质不同 本質不同 不重复 不重複",
    "not": "不 非 别 別 无 無 没 沒 勿 未 不要 不能 不必 不需要",
    "without": "去掉 除去 去除 除了 排除 不含 不包含 挖掉 避开 避開 跳过 跳過 障碍 障礙 障碍物 障礙物 空洞",
    "including": "包含",
    "count": "计数 計數 多少 几 幾 数量 數量 个数 個數 总数 總數 统计 統計",
    "puzzle": "谜题 謎題 闯关 闖關",
    "level": "关 關 关卡 關卡",
    "next": "下一",
    "last": "最后一 最後一 最后一个 最後一個 最后的 最後的 末尾",
    "tree": "树 樹 搜索树 搜尋樹",
    "still": "静态 靜態 静止 靜止 不要动画 不要動畫",
    "all": "所有 全部",
    "or": "或 或者",
    "place": "放 放在 放到 下在 摆在 擺在",
    "play": "玩",
    "today": "今天 今日",
    "yesterday": "昨天 昨日",
    "week": "本周 本週 这周 這週",
    "lastweek": "上周 上週",
    "month": "本月 这个月 這個月",
    "lastmonth": "上月 上个月 上個月",
    "private": "私人 私密 私下 自己玩 仅自己 僅自己",
    "race": "比赛 比賽 竞赛 競賽",
    "topleft": "左上 左上角",
    "topright": "右上 右上角",
    "bottomleft": "左下 左下角",
    "bottomright": "右下 右下角",
    "corner": "角 角落 四角 四个角 四個角 四个角落 四個角落",
    "centre": "中心 中央 中间 中間 正中 正中间 正中間 正中央",
    "queens": "皇后",
    "board": "棋盘 棋盤 大小 阶 階 边长 邊長 国际象棋 西洋棋",
    "square": "格 格子 位置",
    "knight": "骑士 騎士 马 馬 跳马 跳馬 马踏 馬踏",
    "tour": "周游 周遊 巡游 巡遊 巡逻 巡邏 遍历 遍歷 旅行 之旅 路线 路線 路径 路徑 走法 走棋盘 走棋盤",
    "number": "个 個 种 種 条 條 组 組 号 號 编号 編號",
    "solution": "解 解法 答案 摆法 擺法",
    "sample": "示例 範例",
    "algorithm": "算法 演算法 搜索 搜尋",
    "game": "游戏 遊戲 模式 问题 問題",
    "and": "和 与 與 并 並 然后 然後 最后 最後",
    "on": "出发 出發 开始 開始 在 上 的 有 是 为 為 用 使用 共 总共 總共",
    "please": "请 請 请问 請問 给我 給我 帮我 幫我 我要 我想 显示 顯示 看 观看 觀看 求 找 吗 嗎 呢",
}
MEANINGS = {spelling: word for word, spellings in _SPELLINGS.items() for spelling in spellings.split()}

_DIGITS = {digit: value for value, digit in enumerate("零一二三四五六七八九")} | {"两": 2, "兩": 2}
_UNITS = {"十": 10, "百": 100, "千": 1000}
_NUMBER_SIGNS = "".join(_DIGITS | _UNITS)
_NUMERAL = re.compile(
    f"""
    (?! (?<=下)一 | (?<=最[后後])一 | 四[个個]?角 )   # not inside the words for "next", "last" and "the four corners"
    [{_NUMBER_SIGNS}]+
    """,
    re.VERBOSE,
)
_ARTICLE = re.compile(
    f"""
    (?<!最[后後]) (?<![第下{_NUMBER_SIGNS}]) (?<!第[ ])   # not after "last", "next", "number" or another digit
    一[个個条條种種组組下共]                              # 一个 and 一条 mean "a", and 一共 means "in all"
    (?!皇后)                                              # "one queen" is a size
    """,
    re.VERBOSE,
)
_SQUARE = r"""
    \s* (
        (?<![\da-z]) [a-z]+\d+   # c3
      | \( [\d\s,]+ \)           # (4,5)
      | [左右][上下]角?          # "top left" and the like
      | 角落? | 中[心央间間]     # "corner", "centre"
    ) \s*
"""
# In these phrases the word for "start" or "end" follows its square, as in 在h8结束.
# A bare 起点 or 终点 belongs to the square before it only if no square comes after it.
_START_AFTER = re.compile(
    rf"[在以]? {_SQUARE} (?: 出[发發] | [开開]始 | 作?[为為]起[点點] | 起[点點] (?= \s* (?:to[ ]|$) ) )", re.VERBOSE
)
_END_AFTER = re.compile(rf"[在以]? {_SQUARE} (?: [结結]束 | 作?[为為][终終][点點] | [终終][点點] \s* $ )", re.VERBOSE)
_ONE_CORNER_REMOVED = re.compile("(?<=去掉|挖掉|除去|去除)一[个個]角落?")  # a bare 角 as a hole would mean all four
_NOT_THROUGH = re.compile("(?:不[要能]?|[别別勿])(?:[经經][过過]|走|踩)")  # 不经过, "do not pass through"
# 行 always means row and 列 column, though Taiwan often swaps them, so that a request means the same for everyone.
_ROW_AND_COLUMN = re.compile(r"第\s*(\d+)\s*([行列])[\s,、的]*第?\s*(\d+)\s*([行列])")  # 第4行第5列
_ROWS_BY_COLUMNS = re.compile(r"(\d+)\s*行\s*(\d+)\s*列(?=\s*的?棋[盘盤])")  # 5行6列的棋盘, a board
_TIMES = re.compile("乘以?")
_WORD = re.compile("|".join(sorted(MEANINGS, key=len, reverse=True)))  # the longest spelling wins


def spaced(text: str) -> str:
    """Puts spaces around known words and writes numbers in digits: 八皇后 becomes 8 皇后."""
    text = _END_AFTER.sub(r" to \1 ", text)
    text = _START_AFTER.sub(r" from \1 ", text)
    text = _ONE_CORNER_REMOVED.sub("左下角", text)
    text = _ARTICLE.sub(" ", text)
    text = _NOT_THROUGH.sub(" without ", text)
    text = with_digits(text)
    text = _ROWS_BY_COLUMNS.sub(r" \2x\1 ", text)
    text = _ROW_AND_COLUMN.sub(r" \2 \1 \4 \3 ", text)  # in the order of "row 4 col 5"
    text = _TIMES.sub(" x ", text)
    return _WORD.sub(r" \g<0> ", text)


def spellings(word: str) -> list[str]:
    return _SPELLINGS[word].split()


def with_digits(text: str) -> str:
    return _NUMERAL.sub(lambda numeral: f" {_value(numeral[0])} ", text)


def _value(numeral: str) -> int:
    total = digits = 0
    for sign in numeral:
        if sign in _UNITS:
            total += (digits or 1) * _UNITS[sign]  # a bare 十 is ten
            digits = 0
        else:
            digits = 10 * digits + _DIGITS[sign]
    return total + digits
