"""Finds the separate tables of one sheet.

An empty row or column alone shows nothing, since people space out a single table with them too.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from .tables import Row, find_header, is_figure, names_columns, table_lines

_SAMPLE = 30
_ENGLISH = """
    account acquired acquirer address age amount area author balance based brand budget business buyer by category ceo
    city client code comment company contact contract cost count country currency customer date department description
    director division due email employee employer end entity firm first for founded founder from full group head
    headquarters id in industry investor invoice item job kind last location manager member model month name no note
    number of office order organisation organization owner parent partner party people person phone place position price
    product project qty quantity region relation revenue role round salary sales sector seller since site size source
    staff start state status subsidiary supplier supplies target team title to total town type unit value vendor works
    year
"""
_CHINESE = """
    姓名 名称 名字 人员 员工 人物 公司 企业 单位 机构 组织 部门 职位 职务 岗位 城市 地区 国家 省份 地址 地点 所在 所属
    总部 日期 时间 年份 金额 数量 价格 单价 收入 编号 序号 代码 类型 类别 状态 备注 说明 产品 项目 客户 供应 电话 邮箱
    联系 负责 创始 创办 成立 投资 收购 任职 雇主 股东 轮次 行业 年龄 性别 合同 作者 人 方 商 地 母 子 被
"""
_HEADING = re.compile(
    rf"(?:(?:{'|'.join(word.replace('y', '(?:y|ie)') for word in _ENGLISH.split())})s?(?:[ _./-]+|$)"
    rf"|{'|'.join(_CHINESE.split())}){{1,4}} ?(?:[(（].*[)）])?",
    re.IGNORECASE,
)


class Region(NamedTuple):
    top: int
    left: int
    rows: Sequence[Row]


def sheet_lines(rows: Sequence[Row]) -> Iterator[str]:
    """The lines of all the tables in a grid that marks no header."""
    for region in regions(rows):
        yield from table_lines(region.rows)


def regions(rows: Sequence[Row]) -> Iterator[Region]:
    """Each table with the titles above it: from top to bottom, and from left to right."""
    for top, end in stacked(rows):
        band = rows[top:end]
        if not (lefts := list(_lefts(band))):
            yield Region(top, 0, band)
            continue
        for left, right in pairwise([0, *lefts, max(map(len, band))]):
            part = [row[left:right] for row in band]
            yield from (Region(top + first, left, part[first:last]) for first, last in stacked(part))


def stacked(rows: Sequence[Row]) -> Iterator[tuple[int, int]]:
    """The first row of each table that stands below another, and the row after its last."""
    filled = [index for index, row in enumerate(rows) if any(row)]
    top = first = 0
    table = None
    for at, index in enumerate(filled[:-1]):
        row = rows[index]
        apart = index > 0 and len(_columns(rows[index - 1])) < min(2, len(_columns(row)))
        if at - first < 2 or not (apart or all(_HEADING.fullmatch(cell) for cell in row if cell)):
            continue
        if not table or table.size < min(at - first, _SAMPLE):
            table = _Table([rows[each] for each in filled[first : min(at, first + _SAMPLE)]])
        if table.ends_before(row, [rows[each] for each in filled[at + 1 : at + 4]], apart):
            if table.may_be_notes and find_header(rows[top : index + _SAMPLE]) == index - top:
                continue
            cut = _title(rows, index)
            yield top, cut
            top, first, table = cut, at, None
    yield top, len(rows)


class _Table:
    """What the first rows of a table show of its columns."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self.size = len(rows)
        header = find_header(rows)
        self.header = () if header is None else rows[header]
        self.body = rows if header is None else rows[header + 1 :]
        self.names = {cell.casefold() for cell in self.header if cell}
        self.values = {(column, row[column]) for row in self.body for column in _columns(row)}
        self.columns = {column for column, _ in self.values}.union(_columns(self.header))
        self.figures = {column: _are_figures(self.body, column) for column in self.columns}
        self.may_be_notes = len(self.columns) == 2 and sum(bool(_HEADING.fullmatch(name)) for name in self.names) < 2
        """Lines such as `Author | Alice` often stand above a table."""

    def ends_before(self, row: Row, below: Sequence[Row], apart: bool) -> bool:
        """Whether the row names the columns of another table. `apart` is whether a gap or a title is above it."""
        columns = _columns(row)
        if not self.body or row == self.header or (len(columns) == 1 and len(_columns(below[0])) > 1):
            return False
        if any((column, row[column]) in self.values for column in columns) or not names_columns(row):
            return False
        if any(row[column] in other[column : column + 1] for other in below for column in columns):
            return False
        headings = self._headings(row)
        if headings and not apart:
            # In a list of fields, every row holds such words.
            return len(columns) > 1 and not any(map(self._headings, (self.body[-1], below[0])))
        figures = {column: _are_figures(below, column) for column in columns}
        wider = set(columns).intersection(_columns(below[0])) - self.columns
        worded = [column for column in columns if not re.search(r"\d", row[column])]
        retyped = any({figures[column], self.figures.get(column)} == {True, False} for column in worded)
        differs = any(figures.values()) or set(columns) != self.columns or self.names & set(map(str.casefold, row))
        return 2 * headings > len(columns) or (len(columns) > 1 and bool(wider or retyped or (headings and differs)))

    def _headings(self, row: Row) -> int:
        return sum(cell.casefold() in self.names or bool(_HEADING.fullmatch(cell)) for cell in row)


def _columns(row: Row) -> list[int]:
    return [column for column, cell in enumerate(row) if cell]


def _are_figures(rows: Sequence[Row], column: int) -> bool | None:
    """Whether a column holds figures or words; None if it holds both or nothing."""
    kinds = {is_figure(row[column]) for row in rows if any(row[column : column + 1])}
    return kinds.pop() if len(kinds) == 1 else None


def _title(rows: Sequence[Row], header: int) -> int:
    """Where the titles above a header begin."""
    first = header
    while first and len(_columns(rows[first - 1])) < 2:
        first -= 1
    return next((index for index in range(first, header) if not any(rows[index])), max(first, header - 1))


def _lefts(rows: Sequence[Row]) -> Iterator[int]:
    """The first column of each table that stands beside another."""
    used = {column for row in rows for column, cell in enumerate(row) if cell}
    runs = [list(run) for filled, run in groupby(range(max(used, default=0) + 1), used.__contains__) if filled]
    for one, other in pairwise(runs):
        left, right = ([row[run[0] : run[-1] + 1] for row in rows] for run in (one, other))
        here, there = ([index for index, row in enumerate(part) if len(_columns(row)) > 1] for part in (left, right))
        header = find_header(left[:_SAMPLE]) or 0
        here = [index for index in here if index >= header]
        if len(here) < 2 or len(there) < 2 or not names_columns(right[there[0]]) or not right[there[0]][0]:
            continue
        # The far columns of a single table are figures, or have gaps, or run as long as the near ones.
        if is_figure(right[there[1]][0]) and right[there[0]][0] != left[here[0]][0]:
            continue
        whole = all(right[index][0] for index in there) and there[-1] - there[0] < len(there)
        if right[there[0]][0] in left[here[0]] or set(there) - set(here) or (whole and here != there):
            yield other[0]
