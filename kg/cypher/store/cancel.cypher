// Ends the running query that has this label.
SHOW TRANSACTIONS YIELD transactionId AS running, metaData WHERE metaData.kg = $label
TERMINATE TRANSACTIONS running YIELD message
RETURN message
