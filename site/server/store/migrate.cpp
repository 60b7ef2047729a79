#include "store/migrate.hpp"

#include <fmt/format.h>

#include "store/history.hpp"
#include "text.hpp"

namespace pagecl::site {
namespace {

std::string inDialect(const std::string& sql, Dialect dialect) {
  const bool sqlite = dialect == Dialect::sqlite;
  const auto* id = sqlite ? "INTEGER PRIMARY KEY AUTOINCREMENT" : "BIGINT PRIMARY KEY AUTO_INCREMENT";
  const auto* options = sqlite ? "" : "ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin";
  return boost::replace_all_copy(boost::replace_all_copy(sql, "{id}", id), "{options}", options);
}

void applyMigrations(Connection& db) {
  const std::vector<std::string> migrations{
#include "embedded/migrations.inc"
  };
  db.execute("createMigrations");
  const std::size_t applied = db.count("countMigrations");
  if (applied > migrations.size()) {
    throw std::runtime_error(
        fmt::format("The database has schema version {}, and this server knows only up to {}. Update pagecl-site.",
                    applied, migrations.size()));
  }
  for (auto index = applied; index < migrations.size(); ++index) {
    db.script(inDialect(migrations[index], db.dialect()));
    db.execute("addMigration", {{"version", index + 1}});
  }
}

void migrateSchema(Connection& db) {
  if (db.dialect() == Dialect::sqlite) {
    Transaction transaction(db);
    applyMigrations(db);
    transaction.commit();
    return;
  }
  // A change of schema ends a MySQL transaction, so a named lock stands in for one.
  if (db.count("mysql.lockSchema") != 1) {
    throw std::runtime_error("Another server has been migrating the database for ten minutes.");
  }
  applyMigrations(db);
  db.execute("mysql.unlockSchema");
}

}  // namespace

void migrate(Connection& db) {
  migrateSchema(db);
  Transaction transaction(db);
  adoptAnswers(db);
  transaction.commit();
}

}  // namespace pagecl::site
