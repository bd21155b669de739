<?php
// Which results share their argument, which are packed, and which references survive.
$list = range(1, 2);
debug_zval_dump(array_values($list), array_merge($list), array_merge($list, []), array_merge([], $list));
debug_zval_dump(array_keys($list), array_slice($list, 0), array_filter($list), array_map(null, $list));
debug_zval_dump(array_reverse($list), array_reverse($list, true), array_slice($list, 1, 1, true));

$map = ['a' => $list[0]];
debug_zval_dump(array_merge($map), array_merge($map, []), array_merge([], $map, []));
debug_zval_dump(array_merge([50 => 1]), array_merge([50 => 1], []), array_merge([1], $map));
debug_zval_dump(array_map('is_int', [5 => 1]), array_map('is_int', [50 => 1]));
debug_zval_dump(array_fill(0, 0, 0), array_fill(1, 2, 0), array_fill(2, 2, 0));

$empty = range(1, 1);
array_pop($empty);
debug_zval_dump(array_values($empty), array_keys($empty), array_merge($empty), array_merge($empty, []));
debug_zval_dump(array_slice($empty, 0), array_filter($empty), array_map('strlen', $empty));
debug_zval_dump(array_map(null, $empty, $empty), array_reverse($empty), array_merge([], [], []));

$kept = 1;
$dropped = 2;
$links = [1 => &$kept, &$dropped];
unset($dropped);
debug_zval_dump(array_values($links), array_slice($links, 0), array_reverse($links));
debug_zval_dump(array_merge($links), array_merge([0], $links), array_filter($links));
debug_zval_dump(array_map(null, $links, []));

function peek(...$values) { debug_zval_dump(...$values); }
$strings = [str_repeat('a', 2), str_repeat('b', 2)];
array_map('peek', $strings);
array_map('peek', $strings, []);
array_filter($strings, 'peek', 1);
array_reduce($strings, fn($all, $v) => peek($all, $v), range(1, 1));
usort($strings, 'peek');
array_walk($strings, 'peek', $list);
