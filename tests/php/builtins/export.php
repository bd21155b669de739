<?php
// var_export() and print_r() print a value, or return the text.
class Point
{
    public $x = 1;
    protected $y = [2];
    private $z;
    public int $unset;
}
var_export([null, true, false, PHP_INT_MIN, -1, 1.0, -0.0, 0.1, 1e50, -1e999, "it's \\ \0", "k'\0" => []]);
var_export([new Point, (object) ['a' => new stdClass, 1 => [1], "q'" => 2], fn() => 1]);
var_dump(var_export('text', true), var_export(1), print_r([1], true), print_r(1.0));

$loop = [1];
$loop[] = &$loop;
var_export($loop);
$self = new stdClass;
$self->self = $self;
var_export($self);
$twice = range(1, 1);
var_export([$twice, $twice]);
