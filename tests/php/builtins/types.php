<?php
// What a value is, and what an object shows of itself.
foreach ([null, true, 1, 1.5, 'a', [], new stdClass] as $value) {
    echo gettype($value), ' ';
    foreach (['null', 'bool', 'int', 'float', 'string', 'array', 'object', 'callable'] as $type) {
        echo (int) "is_$type"($value);
    }
    echo "\n";
}

#[AllowDynamicProperties]
class Base
{
    public $open = 1;
    protected $family = 2;
    private $own = 3;
    public int $unset;
    function inside() { return [get_class(), get_object_vars($this), is_callable([$this, 'hidden'])]; }
    private function hidden() {}
}
class Child extends Base
{
    private $own = 4;
    function below() { return get_object_vars($this); }
}
$child = new Child;
$child->{7} = 5;
show(
    fn() => get_object_vars($child),
    fn() => $child->inside(),
    fn() => $child->below(),
    fn() => is_callable([$child, 'hidden']),
    fn() => get_class($child),
    fn() => get_class(),
    fn() => get_class(1),
    fn() => spl_object_id($child),
    fn() => spl_object_id(1),
    fn() => get_object_vars(1),
    fn() => [is_callable('a::b', true, $name), $name],
    fn() => [is_callable([1, 2], true, $name), $name],
    fn() => [is_callable([$child, 'below'], callable_name: $name), $name],
);

$plain = new stdClass;
$plain->a = 1;
debug_zval_dump(get_object_vars($plain), gettype(1));
$plain->{1} = 2;
$linked = &$child->open;
$dropped = &$child->extra;
unset($dropped);
debug_zval_dump(get_object_vars($plain), get_object_vars($child));
