-- One row: the settings in force. Every input is read after it, so a bad setting stops the run
-- first.
select {{ recs_literal(var("recs_currency")) }} as currency
