<?php
// array_walk() makes each element a reference, and follows the array as it changes.
$a = ['x' => 1, 2];
$copy = $a;
var_dump(array_walk($a, function (&$value, $key, $suffix) { $value .= $key . $suffix; }, '!'));
debug_zval_dump($a, $copy);

class Account
{
    public $owner = 'ann';
    protected $balance = 5;
    public int $unset;
}
$account = new Account;
array_walk($account, function (&$value, $key) { $value = json_encode($key); });
var_dump($account);
show(
    function () { $a = [1, 2, 3]; array_walk($a, function ($v, $k) use (&$a) { echo $v; unset($a[1]); if ($v == 1) $a[] = 4; }); return $a; },
    function () { $a = [1, 2]; array_walk($a, function ($v) use (&$a) { echo $v; if ($v == 1) $a = [7, 8]; }); return $a; },
    function () { $a = [1, 2]; array_walk($a, function ($v) use (&$a, &$copy) { $copy = $a; }); return $copy; },
    function () { $a = [1]; return array_walk($a, function () use (&$a) { $a = 1; }); },
    function () { $a = [1, 2]; return array_walk($a, fn($v) => throw new Error("at $v")); },
    function () { $a = [1]; return array_walk($a, 'strlen'); },
    function () { $a = []; return array_walk($a, 'strlen'); },
    function () { $a = 1; return array_walk($a, 'strlen'); },
);
