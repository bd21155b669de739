<?php
// The internal pointer belongs to the array, so moving it is a write.
$a = ['x' => 1, 5 => 2, 3];
var_dump(current($a), key($a), next($a), key($a), end($a), prev($a), prev($a), prev($a), key($a));
var_dump(next($a), reset($a));

$copy = $a;
next($a);
var_dump(key($a), key($copy));
$copy = $a;
$copy[] = 4;
unset($a[5]);
var_dump(key($a), key($copy));

$empty = [];
var_dump(reset($empty), end($empty), next($empty), prev($empty), current($empty), key($empty));
debug_zval_dump($empty);

class Point
{
    public $x = 1;
    public int $unset;
    protected $y = 2;
    public int $last;
}
$point = new Point;
var_dump(reset($point), next($point), key($point), next($point), end($point), prev($point));
$plain = (object) ['a' => 1, 'b' => 2];
$clone = clone $plain;
var_dump(next($plain), current($clone));
show(
    fn() => current(1),
    function () { $a = null; return next($a); },
);
