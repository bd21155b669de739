<?php
// The functions that build a new array from others.
show(
    fn() => array_fill(5, 2, 'x'),
    fn() => array_fill(-5, 3, 0),
    fn() => array_fill(PHP_INT_MAX, 1, 0),
    fn() => array_fill(PHP_INT_MAX, 2, 0),
    fn() => array_fill(0, -1, 0),
    fn() => array_fill(0, 1 << 31, 0),
);
$a = ['a' => 1, 5 => 2, 3, 'b' => 4];
show(
    fn() => array_slice($a, 1),
    fn() => array_slice($a, 1, 2, true),
    fn() => array_slice($a, -2, -1),
    fn() => array_slice($a, -9, 1),
    fn() => array_slice($a, 9),
    fn() => array_slice($a, 1, -9),
    fn() => array_slice($a, PHP_INT_MIN, PHP_INT_MAX),
    fn() => array_slice($a, 1, PHP_INT_MIN),
    fn() => array_slice($a, 2, preserve_keys: true),
    fn() => array_reverse($a),
    fn() => array_reverse($a, true),
    fn() => array_merge(),
    fn() => array_merge($a, $a),
    fn() => array_merge([], [7 => 1]),
    fn() => array_merge([1], 2),
    fn() => array_merge(a: [1]),
    fn() => array_map(fn($v) => $v * 2, $a),
    fn() => array_map(fn($v, $w) => [$w, $v], $a, [9]),
    fn() => array_map(null, $a),
    fn() => array_map(null, [1, 2], ['k' => 3]),
    fn() => array_map('strlen', 1),
    fn() => array_map('strlen', [], 1),
    fn() => array_map('nope', []),
    fn() => array_map(function (&$v) { return $v++; }, [1]),
    fn() => array_map(fn($v) => throw new Error("at $v"), $a),
    fn() => array_map(fn($v, $w) => throw new Error("at $v"), $a, $a),
    fn() => array_filter([1, 0, '0', 'a', [], null]),
    fn() => array_filter($a, fn($v) => $v & 1),
    fn() => array_filter($a, 'is_string', 2),
    fn() => array_filter($a, fn($v, $k) => $v > 1 && is_int($k), 1),
    fn() => array_filter($a, mode: 2),
    fn() => array_filter($a, fn($v) => throw new Error("at $v")),
    fn() => array_reduce([], 'strlen'),
    fn() => array_reduce($a, fn($text, $v) => "$text$v", '>'),
    fn() => array_reduce($a, fn($all, $v) => throw new Error("at $v"), range(1, 2)),
);

// A list that nobody else holds is merged into, so its internal pointer stays.
function advanced()
{
    $list = range(1, 2);
    next($list);
    return $list;
}
$held = advanced();
show(fn() => key(array_merge(advanced(), [3])), fn() => key(array_merge($held, [3])));
