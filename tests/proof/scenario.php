<?php
class Node {
    public $next = [];
    function __construct(public $name) {}
    function __destruct() { echo "$this->name ends\n"; }
}
function total(&$sum, ...$numbers) {
    static $calls = [];
    $calls[] = $numbers;
    foreach ($numbers as $number) $sum .= $number;
}
$node = new Node(str_repeat('n', 3));
$node->next[] = function () use ($node, &$sum) { return clone $node; };
$node->next[0]();
cufp('total', ...[&$sum, 1])(2, last: 3);
$list = $copy = array_map(fn($n) => "item $n", range(1, 3));
foreach ($list as $key => &$item) $list["k$key"[0]] = $item;
usort($copy, fn($a, $b) => $b <=> $a);
try { throw new Exception(json_encode($copy)); } catch (Exception $e) { var_dump($list); }
$leaves = [new Node('leaf'), "after $sum"];
unset($node, $leaves);
gc_collect_cycles();
